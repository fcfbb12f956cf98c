import type { Node } from '../model/node.ts';
import { cachedBy, groupBy } from '../model/sharing.ts';
import type { Taint } from '../model/taint.ts';
import { formatTaint } from '../taints/syntax.ts';
import { knowsAllTaints } from '../taints/verdict.ts';
import type { Cluster } from './cluster.ts';

/** Nodes with the same taints. */
export interface Pool {
  /** Its taints as text, so it is the same on every replica and after a restart. */
  readonly key: string;
  /** Those of its first node. */
  readonly taints: readonly Taint[];
  readonly nodes: readonly [Node, ...Node[]];
}

const PER_NODE_VALUES = new Set(['ToBeDeletedByClusterAutoscaler', 'DeletionCandidateOfClusterAutoscaler']);

/** The value is a timestamp or an event's id, so it must not split pools and columns. */
export function hasPerNodeValue({ key }: Pick<Taint, 'key'>): boolean {
  return PER_NODE_VALUES.has(key) || key.startsWith('aws-node-termination-handler/');
}

/** A taint as text, without a value that differs on each node. */
export function taintIdentity(taint: Taint): string {
  return formatTaint(hasPerNodeValue(taint) ? { ...taint, value: '' } : taint);
}

const identityOf = cachedBy((node: Node) => ({
  key: [...node.taints.map(taintIdentity).sort(), ...(knowsAllTaints(node) ? [] : ['?'])].join(','),
}));

const poolsOfNodes = cachedBy((nodes: readonly Node[]): readonly Pool[] =>
  Array.from(
    groupBy(nodes, (node) => identityOf(node).key),
    ([key, members]) => ({ key, taints: members[0].taints, nodes: members }),
  ),
);

/** In the order of their first nodes. The same array until a node changes. */
export function poolsOf(cluster: Cluster): readonly Pool[] {
  return poolsOfNodes(cluster.sortedNodes());
}
