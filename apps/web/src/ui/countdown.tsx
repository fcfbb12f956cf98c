import { Timer } from 'lucide-react';
import { useSourceNow } from '../api/use-cluster.ts';
import { formatDuration } from '../lib/format.ts';
import { Badge } from './badge.tsx';

/** Kubernetes does not publish its eviction timers, so the time left is always an estimate. */
export function TimeLeft({ until }: { until: number }) {
  const seconds = (until - useSourceNow()) / 1000;
  return (
    <span className="tabular-nums">
      {seconds < 1 ? 'any moment now' : `in about ${formatDuration(seconds)}`}
    </span>
  );
}

export function CountdownBadge({ until }: { until: number }) {
  return (
    <Badge tone="info" icon={Timer}>
      <span title="An estimate of when it is evicted">
        Evicted <TimeLeft until={until} />
      </span>
    </Badge>
  );
}

export const Age = ({ since }: { since: number }) => formatDuration((useSourceNow() - since) / 1000);
