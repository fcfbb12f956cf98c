import { ListFilter } from 'lucide-react';
import { useRef, useState } from 'react';
import { useSetView, useView } from '../../state/use-view.ts';

export function FilterBox() {
  const { q = '' } = useView();
  const setView = useSetView();
  // The URL follows the keys a moment later, so the box shows its own text while it is being typed in.
  const [typed, setTyped] = useState<string | null>(null);
  const timer = useRef(0);

  function type(text: string) {
    setTyped(text);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => setView({ q: text.trim() || undefined }, { replace: true }), 120);
  }

  return (
    <span className="relative min-w-28 flex-1 @3xl:max-w-64">
      <ListFilter
        aria-hidden
        className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted"
      />
      <input
        type="search"
        aria-label="Filter the matrix"
        placeholder="Filter by name"
        maxLength={300}
        autoCapitalize="off"
        spellCheck={false}
        value={typed ?? q}
        onChange={(event) => type(event.target.value)}
        onBlur={() => setTyped(null)}
        className="control w-full pl-8"
      />
    </span>
  );
}
