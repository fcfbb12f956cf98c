import { Check, Copy } from 'lucide-react';
import { type MouseEvent, useEffect, useState } from 'react';
import { Button, type ButtonProps } from './button.tsx';

/** The clipboard API exists only on HTTPS and localhost, and homelabs often serve plain HTTP. */
async function copyText(text: string, near: HTMLElement) {
  if (window.isSecureContext) return navigator.clipboard.writeText(text);
  const field = Object.assign(document.createElement('textarea'), { value: text, className: 'sr-only' });
  near.after(field);
  field.select();
  document.execCommand('copy');
  field.remove();
  near.focus();
}

export function CopyButton({ text, children, ...props }: ButtonProps & { text: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  const copy = (event: MouseEvent<HTMLElement>) =>
    copyText(text, event.currentTarget).then(() => setCopied(true));
  return (
    <>
      <Button variant="ghost" size="sm" icon={copied ? Check : Copy} onClick={copy} {...props}>
        {children}
      </Button>
      <span aria-live="polite" className="sr-only">
        {copied && 'Copied'}
      </span>
    </>
  );
}

/** Commands or YAML, with a button that copies them. */
export function Command({ text, label = 'Copy command' }: { text: string; label?: string }) {
  return (
    <div className="relative flex items-start rounded-md border bg-canvas text-ink">
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: long text scrolls
        tabIndex={0}
        className="wrap-anywhere max-h-56 min-w-0 flex-1 overflow-y-auto whitespace-pre-wrap rounded-md py-2 pl-2.5 font-mono text-xs leading-5"
      >
        {text}
      </pre>
      <CopyButton text={text} aria-label={label} className="m-1" />
    </div>
  );
}
