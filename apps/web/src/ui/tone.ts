import { CircleCheck, Info, OctagonAlert, TriangleAlert } from 'lucide-react';

/** Each colour comes with its own glyph, so none has to be told from another by hue. */
export const TONES = {
  neutral: { icon: Info, text: 'text-muted', fill: 'bg-subtle', border: 'border-line' },
  info: { icon: Info, text: 'text-info', fill: 'bg-info-soft', border: 'border-info/20' },
  good: { icon: CircleCheck, text: 'text-good', fill: 'bg-good-soft', border: 'border-good/20' },
  warn: { icon: TriangleAlert, text: 'text-warn', fill: 'bg-warn-soft', border: 'border-warn/25' },
  bad: { icon: OctagonAlert, text: 'text-bad', fill: 'bg-bad-soft', border: 'border-bad/25' },
} as const;

export type Tone = keyof typeof TONES;
