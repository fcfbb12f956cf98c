import type { Node } from '../model/node.ts';
import type { Effect, Taint } from '../model/taint.ts';
import { CORDON_TAINT } from './automatic.ts';
import { namesTaint } from './node-edit.ts';

const MIRRORED_CONDITIONS: readonly (readonly [
  name: string,
  type: string,
  status: string,
  effect: Effect,
])[] = [
  ['not-ready', 'Ready', 'False', 'NoSchedule'],
  ['not-ready', 'Ready', 'False', 'NoExecute'],
  ['unreachable', 'Ready', 'Unknown', 'NoSchedule'],
  ['unreachable', 'Ready', 'Unknown', 'NoExecute'],
  ['memory-pressure', 'MemoryPressure', 'True', 'NoSchedule'],
  ['disk-pressure', 'DiskPressure', 'True', 'NoSchedule'],
  ['pid-pressure', 'PIDPressure', 'True', 'NoSchedule'],
  ['network-unavailable', 'NetworkUnavailable', 'True', 'NoSchedule'],
];

function withTaintIf(node: Node, taint: Taint, wanted: boolean): Node {
  const others = node.taints.filter((own) => !namesTaint(taint, own));
  const present = others.length < node.taints.length;
  return wanted === present ? node : { ...node, taints: wanted ? [...others, taint] : others };
}

/** The node controller mirrors a cordon in a taint, within a second. */
export function withCordonMirrored(node: Node): Node {
  return node.unknown.includes('unschedulable') ? node : withTaintIf(node, CORDON_TAINT, node.unschedulable);
}

/** The node once the controller has brought its own taints into line, which it does both ways. */
export function withControllerTaints(node: Node): Node {
  const conditions = node.unknown.includes('conditions') ? [] : MIRRORED_CONDITIONS;
  return conditions.reduce((result, [name, type, status, effect]) => {
    const holds = node.conditions.some((condition) => condition.type === type && condition.status === status);
    return withTaintIf(result, { key: `node.kubernetes.io/${name}`, value: '', effect }, holds);
  }, withCordonMirrored(node));
}
