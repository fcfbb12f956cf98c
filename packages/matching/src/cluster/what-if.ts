import type { Node } from '../model/node.ts';
import type { ObjectOf, ObjectType } from '../model/object.ts';
import type { Pod } from '../model/pod.ts';
import type { Cluster } from './cluster.ts';
import { PodIndex } from './pod-index.ts';

/** Moving pods shows in what the scheduler's rules read. `pods` and the groups stay those of the real cluster. */
export interface HypotheticalCluster extends Cluster {
  addPod(pod: Pod): void;
  removePod(pod: Pod): void;
}

/** The cluster with some nodes replaced by edited copies. It costs what differs, and leaves `base` alone. */
export function whatIf(
  base: Cluster,
  { nodes: edited = [] }: { nodes?: Iterable<Node> },
): HypotheticalCluster {
  const replaced = new Map(Array.from(edited, (node) => [node.name, node]));
  const sorted =
    replaced.size === 0
      ? base.sortedNodes()
      : base.sortedNodes().map((node) => replaced.get(node.name) ?? node);
  const index = new PodIndex(base);
  let nodes = replaced.size === 0 ? base.nodes : undefined;
  return {
    version: base.version,
    pods: base.pods,
    get nodes() {
      nodes ??= new Map(sorted.map((node) => [node.name, node]));
      return nodes;
    },
    objects<Type extends ObjectType>(type: Type) {
      return type === 'node' ? (this.nodes as ReadonlyMap<string, ObjectOf<Type>>) : base.objects(type);
    },
    sortedNodes: () => sorted,
    podsOn: (nodeName) => index.byNode.get(nodeName),
    podsIn: (namespace, selector = []) => index.byLabels.select(namespace, selector),
    repellingPods: (scope) => index.repelling.get(scope),
    usageOf: (nodeName) => index.usageOf(nodeName),
    addPod: (pod) => index.change(pod, 'add'),
    removePod: (pod) => index.change(pod, 'delete'),
    knows: (type, namespace) => base.knows(type, namespace),
    knowsPlacements: (namespace) => base.knowsPlacements(namespace),
    namespaceNames: () => base.namespaceNames(),
    unsettledPods: () => base.unsettledPods(),
    groups: () => base.groups(),
    group: (key) => base.group(key),
    groupOf: (pod) => base.groupOf(pod),
    timerOf: (pod) => base.timerOf(pod),
  };
}
