import { type Budget, type Cluster, groupBy, isActive, type Pod, plural } from '@taintview/matching';
import { type WarningRule, warnAbout } from './warning.ts';

const isHealthy = (pod: Pod): boolean => pod.ready && isActive(pod);

/** The disruption controller rounds percentages up. */
function scaled(amount: number | string, total: number): number {
  return typeof amount === 'number' ? amount : Math.ceil((Number.parseInt(amount, 10) * total) / 100);
}

/** Worked out as the disruption controller does, since a budget's own status lags or may be absent. */
function disruptionsAllowed(budget: Budget, covered: readonly Pod[], cluster: Cluster): number {
  let expected = 0;
  for (const [group, pods] of groupBy(covered, (pod) => cluster.groupOf(pod))) {
    expected += group.workload?.replicas ?? pods.filter(isActive).length;
  }
  const { minAvailable, maxUnavailable } = budget;
  const needed =
    maxUnavailable === null
      ? scaled(minAvailable ?? 0, expected)
      : expected - scaled(maxUnavailable, expected);
  return Math.max(0, covered.filter(isHealthy).length - Math.max(0, needed));
}

export const breaksBudget: WarningRule = ({ cluster, victims }) => {
  const going = new Set(victims.filter(isHealthy));
  const namespaces = new Set(victims.map(({ namespace }) => namespace));
  return [...cluster.objects('budget').values()].flatMap((budget) => {
    const covered = namespaces.has(budget.namespace) ? cluster.podsIn(budget.namespace, budget.selector) : [];
    const hit = covered.filter((pod) => going.has(pod));
    if (hit.length === 0) return [];
    const allowed = disruptionsAllowed(budget, covered, cluster);
    return warnAbout(
      'breaks-budget',
      hit.length > allowed ? hit : [],
      () =>
        `The disruption budget ${budget.key} lets ${plural(allowed, 'pod')} go, and this deletes ${hit.length}. Unlike a drain, a taint ignores budgets.`,
    );
  });
};
