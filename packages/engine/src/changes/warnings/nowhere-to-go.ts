import {
  isActive,
  listSome,
  movesElsewhere,
  type Pod,
  type PodGroup,
  placementOf,
  toleratesHardTaints,
} from '@taintview/matching';
import { subjectOfGroup } from '../../matrix/subject.ts';
import { ownersOf, type Situation, type WarningRule, warnAbout } from './warning.ts';

/**
 * Workloads with no pod on the edited nodes, which lose their last node all the same:
 * a CronJob between runs, or one whose pods stay on nodes that were closed to them earlier.
 */
function corneredElsewhere({ cluster, after, change }: Situation): PodGroup[] {
  const edited = new Set(change.nodes.map(({ before }) => before.name));
  const isLeftBehind = (pod: Pod): boolean => {
    const node = cluster.nodes.get(pod.nodeName ?? '');
    if (!node || edited.has(node.name) || !movesElsewhere(pod)) return false;
    return (
      !pod.shape.unknown.includes('tolerations') && !toleratesHardTaints(pod.shape.tolerations, node.taints)
    );
  };
  const needsNode = ({ pods, workload }: PodGroup): boolean => {
    let running = false;
    for (const pod of pods) {
      if (!isActive(pod)) continue;
      if (!isLeftBehind(pod)) return false;
      running = true;
    }
    return running || workload?.kind === 'CronJob';
  };
  return cluster.groups().filter((group) => {
    if (!needsNode(group) || change.workloads.has(group.key)) return false;
    const { candidate } = subjectOfGroup(group, cluster);
    if (after.sortedNodes().some(placementOf(candidate, after).fits)) return false;
    const { fits } = placementOf(candidate, cluster);
    return change.nodes.some(({ before }) => fits(before));
  });
}

export const nowhereToGo: WarningRule = (situation) => {
  const { cluster, impact, victims } = situation;
  const node = cluster.knows('node') ? 'node' : 'node in view';
  const caused = new Set(victims);
  const homeless = impact.replacements
    .flatMap((replacement) => replacement.homeless)
    .filter((pod) => caused.has(pod));
  const warnings = warnAbout(
    'nowhere-to-go',
    homeless,
    () =>
      `No ${node} is left where the replacements for ${ownersOf(homeless, cluster)} could stay, counting selectors, volumes and room.`,
  );

  const elsewhere = corneredElsewhere(situation);
  const cornered = new Set([...impact.cornered.map((pod) => cluster.groupOf(pod)), ...elsewhere]);
  if (cornered.size === 0) return warnings;
  const names = listSome(Array.from(cornered, ({ namespace, name }) => `${namespace}/${name}`));
  const pods = [...impact.cornered, ...elsewhere.flatMap((group) => [...group.pods].filter(isActive))];
  const message = `Nothing stops now for ${names}, but no ${node} is left to start on after the next update, deletion or scheduled run.`;
  return [...warnings, { code: 'nowhere-to-go', message, pods: pods.map(({ key }) => key) }];
};
