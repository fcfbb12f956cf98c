import type { PodSummary } from '@taintview/api';
import type { Verdict } from '@taintview/matching';
import { StatusBadge } from './badge.tsx';
import { CountdownBadge } from './countdown.tsx';
import { PanelLink } from './links.tsx';
import { ShortList } from './short-list.tsx';
import { VerdictLabel } from './verdict.tsx';

export function PodList({ pods }: { pods: readonly (PodSummary & { verdict?: Verdict | null })[] }) {
  return (
    <ShortList items={pods} keyOf={({ pod }) => pod}>
      {({ pod, status, tone, evictionAt, verdict }) => (
        <div className="flex flex-wrap items-center justify-end gap-x-2 gap-y-1">
          <span className="min-w-40 flex-1">
            <PanelLink to={{ pod }}>{pod}</PanelLink>
          </span>
          {evictionAt !== null && <CountdownBadge until={evictionAt} />}
          {verdict && verdict !== 'open' && <VerdictLabel verdict={verdict} />}
          <StatusBadge status={status} tone={tone} />
        </div>
      )}
    </ShortList>
  );
}
