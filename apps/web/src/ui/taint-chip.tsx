import type { Taint } from '@taintview/matching';
import clsx from 'clsx';
import { EFFECT_LOOKS } from './effects.ts';

/** A taint in full, as kubectl writes it. */
export function TaintChip({ taint }: { taint: Taint }) {
  return (
    <code
      className={clsx(
        'wrap-anywhere rounded box-decoration-clone px-1.5 py-0.5 font-mono text-xs',
        EFFECT_LOOKS[taint.effect].colors,
      )}
    >
      <span className="text-ink">
        {taint.key}
        {taint.value && `=${taint.value}`}
      </span>
      <wbr />:{taint.effect}
    </code>
  );
}
