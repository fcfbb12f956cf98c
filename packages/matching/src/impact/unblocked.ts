import type { Cluster } from '../cluster/cluster.ts';
import type { Node } from '../model/node.ts';
import type { Pod } from '../model/pod.ts';
import type { Labels } from '../model/selector.ts';
import type { Shape } from '../model/shape.ts';
import { getOrAdd } from '../model/sharing.ts';
import { awaitsNode } from '../model/states.ts';
import { candidateOfPod, editShape, type ShapeEdit } from '../placement/candidate.ts';
import { placementOf } from '../placement/placement.ts';

export interface Worlds {
  readonly before: Cluster;
  readonly after: Cluster;
  readonly editedNodes: readonly Node[];
  readonly workloadEdits: ReadonlyMap<string, ShapeEdit>;
}

function gainsNode(pod: Pod, edit: ShapeEdit | undefined, { before, after, editedNodes }: Worlds): boolean {
  const candidate = candidateOfPod(pod, before);
  const then = placementOf(candidate, before);
  const now = placementOf(edit ? { ...candidate, shape: editShape(pod.shape, edit) } : candidate, after);
  const { spread, podAffinity, podAntiAffinity } = pod.shape;
  const looksAtOtherNodes = edit || spread.length + podAffinity.length + podAntiAffinity.length > 0;
  return (looksAtOtherNodes ? after.sortedNodes() : editedNodes).some(
    (node) => now.fits(node) && !then.fits(before.nodes.get(node.name) ?? node) && now.judge(node).fits,
  );
}

/** The Pending pods that would fit a node that they do not fit now. Identical replicas are judged once. */
export function unblockedPods(worlds: Worlds): Pod[] {
  const answers = new Map<Shape, Map<Labels, Map<string, boolean>>>();
  return [...worlds.before.unsettledPods()].filter(awaitsNode).filter((pod) => {
    const { key } = worlds.before.groupOf(pod);
    const edit = worlds.workloadEdits.get(key);
    const byLabels = getOrAdd(answers, pod.shape, () => new Map<Labels, Map<string, boolean>>());
    const alike = getOrAdd(byLabels, pod.labels, () => new Map<string, boolean>());
    return getOrAdd(alike, [edit ? key : pod.namespace, pod.affinityNode, pod.claims].join(), () =>
      gainsNode(pod, edit, worlds),
    );
  });
}
