import type { Finding } from '@taintview/api';
import type { Tone } from '../../ui/tone.ts';

export type Severity = Finding['severity'];

/** Worst first. */
export const SEVERITIES = {
  problem: { tone: 'bad', noun: 'problem', heading: 'Problems', meaning: 'Something is not working' },
  warning: { tone: 'warn', noun: 'warning', heading: 'Warnings', meaning: 'Worth a look' },
  info: { tone: 'info', noun: 'note', heading: 'Notes', meaning: 'No action needed' },
} as const satisfies Record<Severity, { tone: Tone; noun: string; heading: string; meaning: string }>;

export const WORST_FIRST = Object.keys(SEVERITIES) as Severity[];
