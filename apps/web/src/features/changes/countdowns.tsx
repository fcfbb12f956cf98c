import type { Preview } from '@taintview/api';
import { hasStatus } from '../../api/transport.ts';
import { useRoute } from '../../api/use-route.ts';
import { formatNumber } from '../../lib/format.ts';
import { podRef } from '../../lib/ids.ts';
import { Badge, StatusBadge } from '../../ui/badge.tsx';
import { CountdownBadge } from '../../ui/countdown.tsx';
import { Section } from '../../ui/section.tsx';
import { ShortList } from '../../ui/short-list.tsx';

function Fate({ pod }: { pod: string }) {
  const { data, error } = useRoute('pod', { ...podRef(pod), nodeLimit: 0 });
  if (hasStatus(error, 404)) return <Badge>Gone</Badge>;
  if (!data) return null;
  if (data.evictionAt !== null) return <CountdownBadge until={data.evictionAt} />;
  return <StatusBadge status={data.status} tone={data.state.tone} />;
}

/** Follows the pods that an applied change deletes later, while an undo can still save them. */
export function Countdowns({ evicted }: Pick<Preview, 'evicted'>) {
  const later = evicted.filter(({ afterSeconds }) => afterSeconds > 0);
  if (later.length === 0) return null;
  return (
    <Section title="Pods on a timer" aside={formatNumber(later.length)}>
      <ShortList items={later} keyOf={({ pod }) => pod} limit={3}>
        {({ pod }) => (
          <div className="flex flex-wrap items-center justify-between gap-x-2">
            {pod} <Fate pod={pod} />
          </div>
        )}
      </ShortList>
    </Section>
  );
}
