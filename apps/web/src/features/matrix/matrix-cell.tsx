import type { MatrixCell as Cell } from '@taintview/api';
import { plural } from '@taintview/matching';
import clsx from 'clsx';
import { ArrowRight, X } from 'lucide-react';
import { memo } from 'react';
import { formatDuration, formatNumber } from '../../lib/format.ts';
import { lookOf } from '../../ui/verdict.tsx';

export function describeCell({ verdict, before, hatched, podsHere, evictAfterSeconds }: Cell): string {
  const { label } = lookOf(verdict);
  return [
    before === undefined ? label : `${lookOf(before).label}, becomes ${label}`,
    verdict === 'temporary' && evictAfterSeconds !== null && `for ${formatDuration(evictAfterSeconds)}`,
    hatched && 'but another rule keeps it out',
    podsHere > 0 && `${plural(podsHere, 'pod')} here`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function RunsHere({ children }: { children?: string }) {
  return (
    <span className="inline-flex h-4 shrink-0 items-center gap-1 rounded-full bg-raised px-1.25 font-medium text-2xs text-ink tabular-nums ring ring-ink/15">
      <span className="size-1.5 rounded-full bg-ink" />
      {children}
    </span>
  );
}

const LETTER_WIDTH = 6.2;
const WIDE = 240;

/** The verdict in words, where they fit beside the glyphs. */
function wordsOf({ verdict, evictAfterSeconds, hatched, before, podsHere }: Cell, width: number): string {
  const { label } = lookOf(verdict);
  if (width >= 340 && hatched) return `${label}, but another rule keeps it out`;
  // Most cells are open. Leaving them wordless lets the others stand out.
  if (verdict === 'open' && !hatched && before === undefined && width < WIDE) return '';
  const timed = verdict === 'temporary' && evictAfterSeconds !== null && formatDuration(evictAfterSeconds);
  const words = hatched ? 'Other rule' : timed || label;
  const taken = 40 + (before === undefined ? 0 : 34) + (podsHere > 0 ? 36 : 0);
  return taken + words.length * LETTER_WIDTH <= width ? words : '';
}

/** What is drawn inside a cell. The cell's own label says the same in words. */
export const CellFace = memo(function CellFace({ cell, width }: { cell: Cell; width: number }) {
  const { icon, colors, quiet = colors } = lookOf(cell.verdict);
  // A green tick would read as "will run".
  const Icon = cell.hatched ? X : icon;
  const Before = cell.before !== undefined && lookOf(cell.before).icon;
  const fill = Before || cell.podsHere > 0 ? colors : quiet;
  const words = wordsOf(cell, width);
  return (
    <span
      className={clsx(
        'flex h-full items-center gap-1.5 rounded-[5px] px-2 text-xs',
        cell.hatched ? 'hatch bg-subtle text-muted' : fill,
        Before && 'inset-ring-[1.5px] inset-ring-current',
      )}
    >
      {Before && (
        <span className="flex items-center gap-0.5 text-muted">
          <Before aria-hidden className="size-3.5" />
          <ArrowRight aria-hidden className="size-3" />
        </span>
      )}
      <Icon aria-hidden className="size-3.5 shrink-0" />
      <span className={clsx('min-w-0 truncate', width < WIDE ? 'flex-1' : 'min-w-20')}>{words}</span>
      {cell.podsHere > 0 && (
        <RunsHere>
          {width >= WIDE ? `${plural(cell.podsHere, 'pod')} here` : formatNumber(cell.podsHere)}
        </RunsHere>
      )}
    </span>
  );
});
