import type { MatrixColumn } from '@taintview/api';
import { detectPlatform, explainTaint } from '@taintview/diagnosis';
import {
  hasPerNodeValue,
  knowsAllTaints,
  labelValue,
  type Node,
  nodeStatus,
  type Taint,
  taintIdentity,
} from '@taintview/matching';
import { type Column, type Comparison, taintColumns } from './columns.ts';

const POOL_LABELS = [
  'cloud.google.com/gke-nodepool',
  'eks.amazonaws.com/nodegroup',
  'kubernetes.azure.com/agentpool',
  'karpenter.sh/nodepool',
];

/** The provider's name for these nodes, else what their names or taints share. */
function poolName(nodes: readonly [Node, ...Node[]]): string {
  const [first] = nodes;
  const label = POOL_LABELS.find(
    (key) => first.labels[key] && nodes.every((node) => node.labels[key] === first.labels[key]),
  );
  if (label) return labelValue(first.labels, label) ?? '';
  if (first.taints.length === 0) return knowsAllTaints(first) ? 'No taints' : 'Taints unknown';
  const last = nodes.at(-1) ?? first;
  const sharedLength = [...first.name].findIndex((letter, index) => letter !== last.name[index]);
  const prefix = first.name.slice(0, sharedLength).replace(/[^-.]*$/, '');
  return prefix.length > 2 ? `${prefix}*` : (first.taints[0]?.key.split('/').at(-1) ?? '');
}

function taintsOf(column: Column, worlds: Comparison): { before: readonly Taint[]; after: readonly Taint[] } {
  const [node] = column.nodes;
  if (column.type !== 'taint')
    return { before: (worlds.before.nodes.get(node.name) ?? node).taints, after: node.taints };
  const inUse = (world: keyof Comparison): Taint[] =>
    worlds.before === worlds.after || taintColumns(worlds[world]).some(({ id }) => id === column.id)
      ? [column.taint]
      : [];
  return { before: inUse('before'), after: inUse('after') };
}

export function describeColumn(column: Column, worlds: Comparison): MatrixColumn {
  const [node] = column.nodes;
  const platform = detectPlatform(worlds.before);
  const { before, after } = taintsOf(column, worlds);
  const isIn = (taints: readonly Taint[], taint: Taint) =>
    taints.some((other) => taintIdentity(other) === taintIdentity(taint));
  const chip = (taint: Taint, pending: 'added' | 'removed' | null) => ({
    ...taint,
    title: explainTaint(taint, node, platform).title,
    varies: column.nodes.length > 1 && hasPerNodeValue(taint),
    pending,
  });
  const names = {
    node: () => node.name,
    pool: () => poolName(column.nodes),
    taint: () => column.id.slice('taint:'.length),
  };
  return {
    id: column.id,
    type: column.type,
    name: names[column.type](),
    nodeCount: column.nodes.length,
    pool: column.type === 'node' ? column.pool : null,
    expanded: column.type === 'pool' && column.expanded,
    status: column.type === 'node' && node.conditions.length > 0 ? nodeStatus(node) : null,
    taints: [
      ...after.map((taint) => chip(taint, isIn(before, taint) ? null : 'added')),
      ...before.filter((taint) => !isIn(after, taint)).map((taint) => chip(taint, 'removed')),
    ],
    taintsKnown: column.type === 'taint' || knowsAllTaints(node),
  };
}
