import { FolderOpen } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useRef } from 'react';
import { Button } from './button.tsx';

interface PasteBoxProps extends ComponentProps<'textarea'> {
  value: string;
  label: string;
  onText(text: string): void;
  onFiles(files: readonly File[]): void;
  onSend(): void;
  /** Where the text goes. */
  note: ReactNode;
  /** Ends with the submit button. */
  actions: ReactNode;
}

function sendOnControlEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
}

/** Mistakes are reported by line, so the lines are numbered. */
function NumberedText(field: ComponentProps<'textarea'> & { value: string }) {
  const gutter = useRef<HTMLDivElement>(null);
  const numbers = field.value.split('\n').map((_, index) => index + 1);
  return (
    <div className="flex font-mono text-xs leading-5">
      {field.value && (
        <div ref={gutter} aria-hidden className="relative w-11 shrink-0 select-none overflow-hidden">
          <pre className="absolute right-0 pt-2.5 pb-10 text-right text-muted">{numbers.join('\n')}</pre>
        </div>
      )}
      <textarea
        wrap={field.value ? 'off' : 'soft'}
        autoCapitalize="off"
        autoComplete="off"
        // Some browsers send the text to a server to check its spelling.
        spellCheck={false}
        onScroll={({ currentTarget }) => gutter.current?.scrollTo(0, currentTarget.scrollTop)}
        className="min-w-0 flex-1 resize-y px-3 py-2.5 outline-none"
        {...field}
      />
    </div>
  );
}

/** A form for terminal output or YAML: typed, pasted or chosen as files. */
export function PasteBox({ label, onText, onFiles, onSend, note, actions, ...field }: PasteBoxProps) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSend();
      }}
      className="rounded-lg border border-line-strong bg-surface shadow-card outline-accent -outline-offset-1 has-[textarea:focus-visible]:outline-2"
    >
      <NumberedText
        aria-label={label}
        onChange={(event) => onText(event.target.value)}
        onKeyDown={sendOnControlEnter}
        {...field}
      />
      <div className="flex flex-wrap items-center justify-end gap-2 border-t px-3 py-2">
        <p className="flex grow basis-64 gap-1.5 text-muted text-xs [&>svg]:mt-px [&>svg]:size-3.5 [&>svg]:shrink-0">
          {note}
        </p>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            onFiles([...(target.files ?? [])]);
            // Or choosing the same file again, once mended, would do nothing.
            target.value = '';
          }}
        />
        <Button icon={FolderOpen} onClick={() => picker.current?.click()}>
          Choose files
        </Button>
        {actions}
      </div>
    </form>
  );
}
