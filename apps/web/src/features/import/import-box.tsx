import { Lock } from 'lucide-react';
import type { ClipboardEvent } from 'react';
import { reveal } from '../../lib/reveal.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { PasteBox } from '../../ui/paste-box.tsx';
import { Loading } from '../../ui/states.tsx';
import { setText, useImport, useImportState } from './use-import.ts';

/** Laying out more than this in a text box would freeze the page. */
const MAX_CHARACTERS_SHOWN = 200_000;

const FIRST_HINT =
  'Paste here: a table, describe output, YAML, JSON or a FailedScheduling line.\nPrompts and other text around it do no harm.';

/** Ready for Ctrl+V. On a touch screen the keyboard would cover the page. */
function focusForPasting(box: HTMLTextAreaElement | null) {
  if (matchMedia('(pointer: fine)').matches) box?.focus({ preventScroll: true });
}

export function ImportBox({ adding }: { adding: boolean }) {
  const { text, reading } = useImportState();
  const { readFiles, readText } = useImport();
  const ready = text.trim() !== '' && reading.length === 0;

  /** A paste that would fill the box is read at once. One into existing text is an edit. */
  function readPaste(event: ClipboardEvent<HTMLTextAreaElement>) {
    const { selectionStart, selectionEnd } = event.currentTarget;
    const pasted = event.clipboardData.getData('text');
    const fits = pasted.length <= MAX_CHARACTERS_SHOWN;
    const isEdit = selectionEnd - selectionStart < text.length;
    if (pasted.trim() === '' || (isEdit && fits)) return;
    event.preventDefault();
    if (fits) setText(pasted);
    void readText(pasted);
  }

  return (
    <PasteBox
      ref={focusForPasting}
      label="kubectl output"
      placeholder={adding ? 'Paste more output. It adds to what is loaded.' : FIRST_HINT}
      rows={adding && !text ? 1 : 7}
      value={text}
      onText={setText}
      onPaste={readPaste}
      onFiles={readFiles}
      onSend={() => ready && readText(text)}
      note={
        <>
          <Lock aria-hidden /> Read in this browser tab. Nothing is uploaded.
          {adding && ' Adding or removing input resets any changes you tried.'}
        </>
      }
      actions={
        <Button type="submit" variant={adding && !ready ? 'secondary' : 'primary'} disabled={!ready}>
          Read it
        </Button>
      }
    />
  );
}

export function ImportProgress({ hasInputs }: { hasInputs: boolean }) {
  const { reading, unreadable } = useImportState();
  if (reading.length + unreadable.length === 0) return null;
  return (
    <div key={unreadable.length} ref={reveal} className="scroll-mb-4">
      {unreadable.length > 0 && (
        <Notice tone="bad" title="This could not be read">
          {[...new Set(unreadable)].map((message) => (
            <p key={message}>{message}</p>
          ))}
          {hasInputs && <p>What was already loaded is still here.</p>}
        </Notice>
      )}
      {reading.length > 0 && <Loading>Reading {reading.join(', ')}…</Loading>}
    </div>
  );
}
