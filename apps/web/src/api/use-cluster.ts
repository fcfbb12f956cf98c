import type { ClusterInfo, Refusals } from '@taintview/api';
import { useNow } from '../lib/use-now.ts';
import { useRoute } from './use-route.ts';

/** The last known state of the source; undefined until the first answer. */
export const useCluster = (): ClusterInfo | undefined => useRoute('cluster', {}).data;

/** The source's clock, ticking each second. The browser's own may be off by minutes. */
export function useSourceNow(): number {
  const { data, dataUpdatedAt } = useRoute('cluster', {});
  return useNow() + (data ? data.now - dataUpdatedAt : 0);
}

export type Permission = keyof Refusals;

/** Why an action may not be taken now, or null if it may. */
export function useRefusal(...needs: readonly Permission[]): string | null {
  const { data: cluster, isError } = useRoute('cluster', {});
  if (isError) return 'Taintview is not answering, so nothing can be changed until it is back.';
  if (!cluster) return 'The cluster is still loading.';
  if (cluster.readOnly)
    return 'Taintview was started with --read-only. Restart it without that flag to make changes.';
  if (cluster.stale) return 'This view is out of date, so changes wait until the cluster answers again.';
  if (!cluster.ready) return 'The cluster is still loading.';
  return needs.map((need) => cluster.refusals[need]).find((refusal) => refusal !== null) ?? null;
}
