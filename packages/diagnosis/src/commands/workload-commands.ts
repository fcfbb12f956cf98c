import type { Platform, WorkloadChange } from '@taintview/api';
import {
  type Cluster,
  editLabels,
  editTolerations,
  type Shape,
  type Toleration,
  workloadKey,
} from '@taintview/matching';
import { podSpecPath, writeToleration } from '@taintview/readers';
import { isServiceLoadBalancer, patchCaveat, SERVICE_TOLERATIONS } from './patch-caveat.ts';
import { commandOn } from './shell.ts';
import { additionsYaml, nest, toYaml } from './snippets.ts';

interface WorkloadChangeText {
  readonly commands: readonly string[];
  readonly yaml: string;
  readonly caveat: string | null;
}

function shapeOfTarget(change: WorkloadChange, cluster: Cluster): Shape | undefined {
  if (change.kind === 'Pod') return cluster.pods.get(`${change.namespace}/${change.name}`)?.shape;
  return cluster.objects('workload').get(workloadKey(change))?.template.shape;
}

/**
 * The list is atomic, so a merge patch replaces all of it. Appending cannot drop an entry, but fails when
 * there is no list. `current` is null when it is unknown.
 */
function tolerationPatch(
  path: readonly string[],
  current: readonly Toleration[] | null,
  next: readonly Toleration[],
): string[] | null {
  const kept = current ?? [];
  const onlyAppends = kept.every((toleration, index) => next[index] === toleration);
  if (onlyAppends && next.length === kept.length) return null;
  if (!onlyAppends || current?.length === 0) {
    return ['--type=merge', '-p', JSON.stringify(nest(path, { tolerations: next.map(writeToleration) }))];
  }
  const operations = next
    .slice(kept.length)
    .map((added) => ({ op: 'add', path: `/${path.join('/')}/tolerations/-`, value: writeToleration(added) }));
  return ['--type=json', '-p', JSON.stringify(operations)];
}

function currentTolerations(change: WorkloadChange, cluster: Cluster): readonly Toleration[] | null {
  const shape = shapeOfTarget(change, cluster);
  return shape && !shape.unknown.includes('tolerations') ? shape.tolerations : null;
}

export function workloadCommands(change: WorkloadChange, cluster: Cluster, platform: Platform): string[] {
  const current = currentTolerations(change, cluster);
  const run = (verb: string, flags: readonly string[]) =>
    commandOn(platform, verb, [change.kind.toLowerCase(), change.name], ['-n', change.namespace, ...flags]);
  // An entry cannot be taken out of a list that is not known.
  if (!current && change.removeTolerations?.length) return [run('edit', [])];
  const path = podSpecPath(change.kind);
  const { nodeSelector = {} } = change;
  return [
    tolerationPatch(path, current, editTolerations(current ?? [], change)),
    Object.keys(nodeSelector).length > 0
      ? ['--type=merge', '-p', JSON.stringify(nest(path, { nodeSelector }))]
      : null,
  ].flatMap((flags) => (flags ? [run('patch', flags)] : []));
}

export function workloadChangeText(
  change: WorkloadChange,
  cluster: Cluster,
  platform: Platform,
): WorkloadChangeText {
  const shape = shapeOfTarget(change, cluster);
  const commands = workloadCommands(change, cluster, platform);
  const current = currentTolerations(change, cluster);
  const tolerations = editTolerations(current ?? [], change).map(writeToleration);
  const workload = cluster.objects('workload').get(workloadKey(change));
  const caveat = workload ? patchCaveat(workload) : null;
  if (workload && isServiceLoadBalancer(workload)) {
    const added = JSON.stringify(change.addTolerations?.map(writeToleration) ?? []);
    return {
      commands,
      caveat,
      yaml: toYaml({ metadata: { annotations: { [SERVICE_TOLERATIONS]: added } } }),
    };
  }
  // A pod's own list holds what admission added, which does not belong in its manifest.
  if (!change.nodeSelector && change.addTolerations?.length && (change.kind === 'Pod' || !current)) {
    return { commands, caveat, yaml: additionsYaml(change.kind, change.addTolerations) };
  }
  const fields = {
    ...((change.addTolerations?.length || change.removeTolerations?.length) && { tolerations }),
    ...(change.nodeSelector && {
      nodeSelector: editLabels(shape?.nodeSelector ?? {}, change.nodeSelector),
    }),
  };
  // A chart's values and an operator's resource have their own nesting.
  return { commands, caveat, yaml: toYaml(caveat ? fields : nest(podSpecPath(change.kind), fields)) };
}
