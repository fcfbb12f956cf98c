import { useNavigate } from '@tanstack/react-router';
import { keepSource } from '../../state/view.ts';
import { FileDrop } from '../../ui/file-drop.tsx';
import { useImport } from './use-import.ts';

/** A file dropped on any page is read, and leads to the page that shows its progress and answer. */
export function DropAnywhere() {
  const navigate = useNavigate();
  const { readFiles } = useImport();
  return (
    <FileDrop
      title="Drop kubectl output or a snapshot"
      note="It is read in this browser tab. Nothing is uploaded."
      onFiles={(files) => navigate({ to: '/import', search: keepSource }).then(() => readFiles(files))}
    />
  );
}
