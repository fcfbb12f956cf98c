import clsx from 'clsx';
import { TONES } from '../../ui/tone.ts';
import { SEVERITIES, type Severity } from './severities.ts';

export function SeverityIcon({ severity }: { severity: Severity }) {
  const { tone, noun } = SEVERITIES[severity];
  const { icon: Icon, text } = TONES[tone];
  return <Icon role="img" aria-label={`${noun}:`} className={clsx('mt-0.5 size-4 shrink-0', text)} />;
}
