import type { Node } from '../model/node.ts';
import type { Pod } from '../model/pod.ts';
import { type EvictionRuling, evictionRuling } from '../taints/eviction.ts';
import { knowsEviction } from '../taints/verdict.ts';
import type { EvictionTimer } from './cluster.ts';

/** When a timer that began before we looked most likely did. */
function likelyStart(pod: Pod, node: Node, { taint, seconds }: EvictionRuling): number | null {
  const stamped = Date.parse(taint.timeAdded ?? '');
  // The controller never reads timeAdded, so one that would have run out before the taints were written is no clue.
  const tainted = stamped + seconds * 1000 >= (node.taintsWrittenAt ?? 0) ? stamped : node.taintsWrittenAt;
  return tainted === null ? null : Math.max(tainted, pod.scheduledAt ?? pod.createdAt ?? 0);
}

/** Follows the controller: a running timer is never moved by another finite result. */
export function nextTimer(
  running: EvictionTimer | undefined,
  pod: Pod,
  node: Node | undefined,
  observedAt: number | undefined,
): EvictionTimer | undefined {
  const ruling = node && pod.deletedAt === null ? evictionRuling(pod.shape.tolerations, node.taints) : null;
  if (!node || !ruling?.tolerated || !knowsEviction(pod.shape, node.taints)) return undefined;
  return running ?? { seconds: ruling.seconds, startedAt: observedAt ?? likelyStart(pod, node, ruling) };
}

const OVERDUE_MS = 5000;

/** Null if the start is unknown, or the pod has outlived the estimate, as after a restart of the controller. */
export function deadlineOf({ seconds, startedAt }: EvictionTimer, now: number): number | null {
  const deadline = startedAt === null ? null : startedAt + seconds * 1000;
  return deadline !== null && deadline + OVERDUE_MS > now ? deadline : null;
}
