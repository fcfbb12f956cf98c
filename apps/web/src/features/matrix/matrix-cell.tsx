import type { MatrixCell as Cell } from '@taintview/api';
import clsx from 'clsx';
import { ArrowRight } from 'lucide-react';
import { memo } from 'react';
import { counted, formatDuration, formatNumber } from '../../lib/format.ts';
import { lookOf } from '../../ui/verdict.tsx';

export function describeCell({ verdict, before, hatched, podsHere, evictAfterSeconds }: Cell): string {
  const { label } = lookOf(verdict);
  return [
    before === undefined ? label : `${lookOf(before).label}, becomes ${label}`,
    verdict === 'temporary' && evictAfterSeconds !== null && `for ${formatDuration(evictAfterSeconds)}`,
    hatched && 'but another rule keeps it out',
    podsHere > 0 && `${counted(podsHere, 'pod')} here`,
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

function wordsOf({ verdict, evictAfterSeconds, hatched, before }: Cell, width: number): string {
  const { label } = lookOf(verdict);
  if (width >= 340 && hatched) return `${label}, but another rule keeps it out`;
  if (verdict === 'temporary' && evictAfterSeconds !== null) return formatDuration(evictAfterSeconds);
  // Most cells are open. Leaving them wordless lets the others stand out.
  const room = before === undefined ? (verdict === 'open' ? 240 : 136) : 170;
  return width >= room ? label : '';
}

/** What is drawn inside a cell. The cell's own label says the same in words. */
export const CellFace = memo(function CellFace({ cell, width }: { cell: Cell; width: number }) {
  const { icon: Icon, colors } = lookOf(cell.verdict);
  const Before = cell.before !== undefined && lookOf(cell.before).icon;
  const words = wordsOf(cell, width);
  return (
    <span
      className={clsx(
        'flex h-full items-center gap-1.5 rounded-[5px] px-2 text-xs',
        colors,
        cell.hatched && 'hatch',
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
      <span className="min-w-0 flex-1 truncate">{words}</span>
      {cell.podsHere > 0 && (
        <RunsHere>
          {width >= 240 ? `${counted(cell.podsHere, 'pod')} here` : formatNumber(cell.podsHere)}
        </RunsHere>
      )}
    </span>
  );
});
