import { FileDown } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';

interface FileDropProps {
  title: string;
  /** Where the files go. */
  note: string;
  onFiles(files: readonly File[]): void;
}

/** Takes files dropped anywhere in the window. Render one at a time. */
export function FileDrop({ title, note, onFiles }: FileDropProps) {
  // Entering a child fires before leaving its parent, so only a count tells when the drag has left.
  const [depth, setDepth] = useState(0);
  const take = useEffectEvent(onFiles);

  useEffect(() => {
    const mounted = new AbortController();
    function onFileDrag(
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      act?: (files: File[]) => void,
    ) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        act?.([...event.dataTransfer.files]);
      };
      window.addEventListener(type, listener, { signal: mounted.signal });
    }
    onFileDrag('dragover');
    onFileDrag('dragenter', () => setDepth((count) => count + 1));
    onFileDrag('dragleave', () => setDepth((count) => Math.max(0, count - 1)));
    onFileDrag('drop', (files) => {
      setDepth(0);
      take(files);
    });
    return () => mounted.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div role="status" className="pointer-events-none fixed inset-0 z-50 flex bg-canvas/90 p-4">
      <div className="flex flex-1 flex-col items-center justify-center gap-2 rounded-2xl border-2 border-accent border-dashed text-center">
        <FileDown aria-hidden className="size-8 text-accent" />
        <p className="font-semibold text-base">{title}</p>
        <p className="text-muted">{note}</p>
      </div>
    </div>
  );
}
