import type { ApplyResult, Change } from '@taintview/api';
import { plural } from '@taintview/matching';
import type { Permission } from '../../api/use-cluster.ts';

const nodesOf = (change: Change) => [
  ...new Set([change, ...(change.more ?? [])].flatMap(({ nodes }) => nodes)),
];

/** The one node by name, or how many there are; failing nodes, the same of the workloads. */
export function subjectOf(change: Change): string {
  const nodes = nodesOf(change);
  const [names, noun] =
    nodes.length > 0 ? [nodes, 'node'] : [(change.workloads ?? []).map(({ name }) => name), 'workload'];
  return names.length === 1 ? String(names[0]) : plural(names.length, noun);
}

export function titleOf(change: Change): string {
  const { taints, unschedulable, labels, more, workloads } = change;
  const subject = subjectOf(change);
  if (labels?.length || more?.length || workloads?.length) return `Change ${subject}`;
  if (taints.length === 0 && unschedulable !== undefined)
    return `${unschedulable ? 'Cordon' : 'Uncordon'} ${subject}`;
  const [only] = taints;
  if (!only || taints.length > 1) return `Change the taints of ${subject}`;
  return only.endsWith('-') ? `Remove ${only.slice(0, -1)} from ${subject}` : `Add ${only} to ${subject}`;
}

export function permissionsFor(change: Change): Permission[] {
  return [
    ...(nodesOf(change).length > 0 ? (['editNodes'] as const) : []),
    ...(change.workloads?.length ? (['patchWorkloads'] as const) : []),
  ];
}

export interface Outcome {
  readonly name: string;
  readonly ok: boolean;
  readonly changed: boolean;
  readonly detail: string | null;
}

/** Nodes and workloads in one list, failures first. */
export function outcomesOf({ results, workloads }: ApplyResult): Outcome[] {
  return [
    ...results.map(({ node, ok, changed, error, note }) => ({
      name: node,
      ok,
      changed,
      detail: error ?? note,
    })),
    ...workloads.map(({ workload, ok, changed, error }) => ({ name: workload, ok, changed, detail: error })),
  ].sort((a, b) => Number(a.ok) - Number(b.ok));
}

/** The part of a change that nodes really took. */
export function takenPart(change: Change, { results }: ApplyResult): Change {
  const took = new Set(results.filter(({ ok, changed }) => ok && changed).map(({ node }) => node));
  const narrowed = <Edit extends Pick<Change, 'nodes'>>(edit: Edit) => ({
    ...edit,
    nodes: edit.nodes.filter((node) => took.has(node)),
  });
  return { ...narrowed(change), more: change.more?.map(narrowed), workloads: undefined };
}
