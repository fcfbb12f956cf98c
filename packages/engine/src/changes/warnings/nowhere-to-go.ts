import { candidateOfWorkload, isActive, listSome, placementOf } from '@taintview/matching';
import { ownersOf, type Situation, type WarningRule, warnAbout } from './warning.ts';

/** Between runs a CronJob has no pod to evict or strand, and its next one would wait unnoticed. */
function corneredCronJobs({ cluster, after, change }: Situation): string[] {
  return cluster.groups().flatMap(({ key, namespace, name, workload, pods }) => {
    if (workload?.kind !== 'CronJob' || change.workloads.has(key) || [...pods].some(isActive)) return [];
    const candidate = candidateOfWorkload(workload, cluster);
    if (after.sortedNodes().some(placementOf(candidate, after).fits)) return [];
    const { fits } = placementOf(candidate, cluster);
    return change.nodes.some(({ before }) => fits(before)) ? `${namespace}/${name}` : [];
  });
}

export const nowhereToGo: WarningRule = (situation) => {
  const { cluster, impact, victims } = situation;
  const node = cluster.knows('node') ? 'node' : 'node in view';
  const cronJobs = corneredCronJobs(situation);
  const caused = new Set(victims);
  const homeless = impact.replacements
    .flatMap((replacement) => replacement.homeless)
    .filter((pod) => caused.has(pod));
  return [
    ...warnAbout(
      'nowhere-to-go',
      homeless,
      () =>
        `No ${node} is left where the replacements for ${ownersOf(homeless, cluster)} could stay, counting selectors, volumes and room.`,
    ),
    ...warnAbout(
      'nowhere-to-go',
      impact.cornered,
      () =>
        `Nothing stops now for ${ownersOf(impact.cornered, cluster)}, but no ${node} is left to start on after the next update or deletion.`,
    ),
    ...(cronJobs.length > 0
      ? [
          {
            code: 'nowhere-to-go' as const,
            message: `No ${node} is left for the next run of ${listSome(cronJobs)}.`,
            pods: [],
          },
        ]
      : []),
  ];
};
