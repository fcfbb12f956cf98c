import type { Node } from './node.ts';
import type { Pod } from './pod.ts';

/** Succeeded or Failed: only a record, which holds no room on its node. */
export function isFinished(pod: Pod): boolean {
  return pod.phase === 'Succeeded' || pod.phase === 'Failed';
}

/** Neither finished nor being deleted. */
export function isActive(pod: Pod): boolean {
  return !isFinished(pod) && pod.deletedAt === null;
}

/** In the scheduler's queue: it has no node, and no gate holds it back. */
export function awaitsNode(pod: Pod): boolean {
  const unplaced = pod.nodeName === null && !pod.unknown.includes('node');
  return unplaced && isActive(pod) && pod.shape.schedulingGates.length === 0;
}

/** The STATUS column of `kubectl get nodes`. */
export function nodeStatus(node: Node): string {
  const ready = node.conditions.find((condition) => condition.type === 'Ready');
  const state = ready?.status === 'True' ? 'Ready' : 'NotReady';
  return `${ready ? state : 'Unknown'}${node.unschedulable ? ',SchedulingDisabled' : ''}`;
}
