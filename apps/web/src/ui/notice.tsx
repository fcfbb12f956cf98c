import clsx from 'clsx';
import type { ReactNode } from 'react';
import { TONES, type Tone } from './tone.ts';

interface NoticeProps {
  tone?: Tone;
  title?: ReactNode;
  action?: ReactNode;
  /** Edge to edge, under the top bar. */
  banner?: boolean;
  children?: ReactNode;
}

export function Notice({ tone = 'neutral', title, action, banner = false, children }: NoticeProps) {
  const { icon: Icon, text, fill, border } = TONES[tone];
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={clsx(
        'flex gap-2.5 px-3',
        fill,
        border,
        banner ? 'border-b py-2 sm:px-4' : 'rounded-lg border py-2.5',
      )}
    >
      <Icon aria-hidden className={clsx('mt-0.5 size-4 shrink-0', text)} />
      <div className="wrap-anywhere min-w-0 flex-1 space-y-1">
        {title && <p className="font-semibold">{title}</p>}
        {children && <div className="space-y-2">{children}</div>}
      </div>
      {action && <div className="-my-1 flex shrink-0 items-start gap-1">{action}</div>}
    </div>
  );
}
