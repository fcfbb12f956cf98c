import type { StateNote } from '@taintview/api';
import clsx from 'clsx';
import { CircleCheck, CircleHelp, Clock, type LucideIcon, OctagonAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONES, type Tone } from './tone.ts';

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, children }: BadgeProps) {
  const { text, fill } = TONES[tone];
  return (
    <span
      className={clsx(
        'inline-flex h-5 max-w-full shrink-0 items-center gap-1 rounded px-1.5 font-medium text-2xs',
        text,
        fill,
      )}
    >
      {Icon && <Icon aria-hidden className="size-3 shrink-0" />}
      <span className="truncate">{children}</span>
    </span>
  );
}

export const POD_TONES = {
  fine: { tone: 'good', icon: CircleCheck },
  waiting: { tone: 'warn', icon: Clock },
  trouble: { tone: 'bad', icon: OctagonAlert },
  unknown: { tone: 'neutral', icon: CircleHelp },
} as const;

/** kubectl's STATUS text. */
export function StatusBadge({ status, tone }: { status: string; tone: StateNote['tone'] }) {
  return <Badge {...POD_TONES[tone]}>{status}</Badge>;
}
