import { useState } from 'react';
import { useRoute } from '../../api/use-route.ts';

/** Since when, on the source's clock, the view has been out of date: the cluster is lost, or Taintview is. */
export function useStaleSince(): number | null {
  const { data: cluster, error, errorUpdatedAt, dataUpdatedAt } = useRoute('cluster', {});
  // A quiet cluster's last answer may be hours old and still true. It went stale at the first failure.
  const [failedAt, setFailedAt] = useState<number | null>(null);
  if (Boolean(error) !== (failedAt !== null)) setFailedAt(error ? errorUpdatedAt : null);

  if (!cluster?.ready) return null;
  if (cluster.stale) return cluster.staleSince ?? cluster.now;
  return failedAt === null ? null : cluster.now + (failedAt - dataUpdatedAt);
}
