import type { Change, NodeChange, WorkloadChange } from '@taintview/api';
import {
  applyNodeEdit,
  type Cluster,
  keyProblem,
  type Node,
  type NodeBeforeAndAfter,
  type NodeEdit,
  parseNodeEdit,
  type Shape,
  validateToleration,
  valueProblem,
  withCordonMirrored,
  workloadKey,
} from '@taintview/matching';
import { badRequest, notFound, requireNode } from '../errors.ts';

export interface ResolvedChange {
  readonly nodes: readonly (NodeBeforeAndAfter & { readonly edit: NodeEdit })[];
  readonly workloads: ReadonlyMap<string, WorkloadChange>;
}

const PATCHABLE_KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet', 'CronJob', 'Pod'];

export function stepsOf({ nodes, taints, labels, unschedulable, more = [] }: Change): NodeChange[] {
  return [{ nodes, taints, labels, unschedulable }, ...more];
}

/** Each node's edit, by name. It needs no cluster, so a malformed request is refused before anything else. */
export function nodeEditsOf(change: Change): Map<string, NodeEdit> {
  const edits = new Map<string, NodeEdit>();
  stepsOf(change).forEach((step, index) => {
    const field = index === 0 ? '' : `more[${index - 1}].`;
    const parsed = parseNodeEdit(step);
    if (!parsed.ok) throw badRequest(`${field}${parsed.message}`);
    const edited = step.taints.length + (step.labels?.length ?? 0) > 0 || step.unschedulable !== undefined;
    if (step.nodes.length === 0 && (edited || !change.workloads?.length))
      throw badRequest(`${field}nodes: Name at least one node`);
    if (step.nodes.length > 0 && !edited)
      throw badRequest(`${field}taints: Give at least one taint to add or remove`);
    for (const name of new Set(step.nodes)) {
      if (edits.has(name)) throw badRequest(`${field}nodes: "${name}" already has an edit in this change`);
      edits.set(name, parsed.edit);
    }
  });
  return edits;
}

/** The shape that a workload change edits: the template's, or a bare pod's own. */
export function shapeToEdit({ kind, namespace, name }: WorkloadChange, cluster: Cluster): Shape {
  const key = workloadKey({ kind, namespace, name });
  const shape =
    kind === 'Pod'
      ? cluster.pods.get(`${namespace}/${name}`)?.shape
      : cluster.objects('workload').get(key)?.template.shape;
  if (!shape && cluster.group(key))
    throw badRequest(`Only the pods of "${key}" are in view. To change it, the ${kind} itself is needed too`);
  if (!shape)
    throw notFound(`workload "${key}"`, cluster.knows(kind === 'Pod' ? 'pod' : 'workload', namespace));
  return shape;
}

function workloadProblem({
  kind,
  addTolerations = [],
  removeTolerations = [],
  nodeSelector = {},
}: WorkloadChange): string | null {
  const selector = Object.entries(nodeSelector);
  if (!PATCHABLE_KINDS.includes(kind)) return `kind: The pods of a ${kind} cannot be changed in place`;
  if (kind === 'Pod' && removeTolerations.length + selector.length > 0)
    return 'kind: A pod that exists can only gain tolerations';
  const [invalid] = addTolerations.flatMap(validateToleration);
  if (invalid) return `addTolerations: ${invalid.message}`;
  const problem = selector.map(([key, value]) => keyProblem(key) ?? valueProblem(value ?? '')).find(Boolean);
  return problem ? `nodeSelector: ${problem}` : null;
}

function workloadEditsOf({ workloads = [] }: Change, cluster: Cluster): Map<string, WorkloadChange> {
  const edits = new Map<string, WorkloadChange>();
  workloads.forEach((workload, index) => {
    const problem = edits.has(workloadKey(workload)) ? 'name: It is given twice' : workloadProblem(workload);
    if (problem) throw badRequest(`workloads[${index}].${problem}`);
    shapeToEdit(workload, cluster);
    edits.set(workloadKey(workload), workload);
  });
  return edits;
}

/** The node as it will be a moment after the write. */
function predict(before: Node, edit: NodeEdit): Node {
  const after = applyNodeEdit(before, edit);
  return after.unschedulable === before.unschedulable ? after : withCordonMirrored(after);
}

/** With `skipMissing`, a node that has gone since the preview is left to fail by itself. */
export function resolveChange(
  change: Change,
  cluster: Cluster,
  { skipMissing = false } = {},
): ResolvedChange {
  const edits = [...nodeEditsOf(change)].filter(([name]) => !skipMissing || cluster.nodes.has(name));
  return {
    nodes: edits.map(([name, edit]) => {
      const before = requireNode(cluster, name);
      return { before, after: predict(before, edit), edit };
    }),
    workloads: workloadEditsOf(change, cluster),
  };
}
