import { useNavigate } from '@tanstack/react-router';
import { createStore } from '../../lib/external-store.ts';
import type { View } from '../../state/view.ts';
import { addInputs, removeInputs } from '../../worker/pasted-input.ts';

interface ImportState {
  /** In the box, and not read yet. */
  readonly text: string;
  /** The names of the inputs being read. */
  readonly reading: readonly string[];
  readonly unreadable: readonly string[];
  /** How many pastes have been read in this tab, to number the next. */
  readonly pastes: number;
  readonly everLoaded: boolean;
}

const store = createStore<ImportState>({
  text: '',
  reading: [],
  unreadable: [],
  pastes: 0,
  everLoaded: false,
});
const update = (patch: Partial<ImportState>) => store.set({ ...store.get(), ...patch });

export const useImportState = store.use;
export const setText = (text: string) => update({ text });

/** Resolves to whether any of the files could be read. */
async function load(files: readonly File[]): Promise<boolean> {
  update({ reading: [...store.get().reading, ...files.map(({ name }) => name)], unreadable: [] });
  const { unreadable, read } = await addInputs(files).then(
    (result) => ({ ...result, read: result.unreadable.length < files.length }),
    (error: Error) => ({ unreadable: [error.message], read: false }),
  );
  const before = store.get();
  update({
    reading: before.reading.slice(files.length),
    unreadable: [...before.unreadable, ...unreadable],
    everLoaded: before.everLoaded || read,
  });
  return read;
}

export function useImport() {
  const navigate = useNavigate();
  const showSource = (source: View['source']) =>
    navigate({ to: '/import', search: ({ context }: View) => ({ context, source }), replace: true });

  async function readFiles(files: readonly File[]): Promise<boolean> {
    const read = await load(files);
    if (read) await showSource('pasted');
    return read;
  }

  async function readText(text: string): Promise<void> {
    const pastes = store.get().pastes + 1;
    if (!(await readFiles([new File([text], `Pasted text ${pastes}`)]))) return;
    // Whatever was typed meanwhile has not been read, so it stays.
    update({ pastes, ...(store.get().text === text && { text: '' }) });
  }

  async function startOver(ids: readonly number[]): Promise<void> {
    await removeInputs(ids);
    update({ unreadable: [], pastes: 0 });
    await showSource(undefined);
  }

  return { readFiles, readText, startOver };
}
