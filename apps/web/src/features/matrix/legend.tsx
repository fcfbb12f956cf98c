import { VERDICTS } from '@taintview/matching';
import type { ReactNode } from 'react';
import { useCluster } from '../../api/use-cluster.ts';
import { Popover } from '../../ui/popover.tsx';
import { lookOf, VerdictGlyph } from '../../ui/verdict.tsx';
import { RunsHere } from './matrix-cell.tsx';

function Entry({ label, meaning, children }: { label: string; meaning: string; children: ReactNode }) {
  const trigger = (
    <button
      type="button"
      className="flex h-6 cursor-help items-center gap-1.5 whitespace-nowrap rounded text-muted text-xs hover:text-ink max-sm:gap-1 max-sm:text-2xs max-sm:*:h-4 max-sm:*:w-4"
    >
      {children}
      {label}
    </button>
  );
  return (
    <li>
      <Popover hover label={label} trigger={trigger}>
        {meaning}
      </Popover>
    </li>
  );
}

export function Legend() {
  const cluster = useCluster();
  const mayBeUnknown = cluster?.origin === 'files' || Boolean(cluster?.gaps.length);
  const verdicts = [...VERDICTS.toReversed(), ...(mayBeUnknown ? [null] : [])];
  return (
    <ul
      aria-label="Legend"
      className="flex flex-wrap gap-x-4 border-t px-3 py-1.5 max-sm:gap-x-2 max-sm:px-2 max-sm:py-1"
    >
      {verdicts.map((verdict) => (
        <Entry key={verdict} label={lookOf(verdict).label} meaning={lookOf(verdict).meaning}>
          <VerdictGlyph verdict={verdict} />
        </Entry>
      ))}
      <Entry
        label="Other rule says no"
        meaning="The taints allow it, but a selector, a volume, a port or a lack of room does not. Open the cell to see which."
      >
        <span className="hatch size-5 rounded bg-subtle" />
      </Entry>
      <Entry label="Runs here" meaning="How many of the row’s pods are on this node now.">
        <RunsHere />
      </Entry>
    </ul>
  );
}
