import type { Cluster } from '../cluster/cluster.ts';
import { deadlineOf } from '../cluster/timers.ts';
import { nodeAffinity } from '../filters/node-affinity.ts';
import type { Node } from '../model/node.ts';
import type { Pod } from '../model/pod.ts';
import { sameValue } from '../model/same-value.ts';
import { isFinished } from '../model/states.ts';
import { candidateOfPod, candidateOfWorkload } from '../placement/candidate.ts';
import { placementOf } from '../placement/placement.ts';
import { evictionRuling } from '../taints/eviction.ts';
import { formatTaint } from '../taints/syntax.ts';

export interface Eviction {
  readonly pod: Pod;
  /** 0 is at once. */
  readonly afterSeconds: number;
  readonly cause: string;
  /** Its timer began earlier and the change does not move it: the pod would go anyway. */
  readonly timerRunning: boolean;
}

export interface NodeBeforeAndAfter {
  readonly before: Node;
  readonly after: Node;
}

const evictingTaints = (node: Node) => node.taints.filter((taint) => taint.effect === 'NoExecute');

function byTaint(
  pod: Pod,
  { before, after }: NodeBeforeAndAfter,
  cluster: Cluster,
  now: number,
): Eviction | null {
  const ruling = evictionRuling(pod.shape.tolerations, after.taints);
  if (!ruling) return null;
  const cause = formatTaint(ruling.taint);
  const timer = cluster.timerOf(pod);
  if (ruling.tolerated && timer) {
    const deadline = deadlineOf(timer, now);
    const afterSeconds = deadline === null ? timer.seconds : Math.max(0, Math.round((deadline - now) / 1000));
    return { pod, afterSeconds, cause, timerRunning: true };
  }
  // The controller looks at a node's pods again only when its NoExecute taints change.
  if (!ruling.tolerated && sameValue(evictingTaints(before), evictingTaints(after))) return null;
  return { pod, afterSeconds: ruling.seconds, cause, timerRunning: false };
}

/** The DaemonSet controller deletes its pod from a node whose labels stop matching. */
function byLabels(pod: Pod, { before, after }: NodeBeforeAndAfter, cluster: Cluster): Eviction | null {
  if (pod.owner?.kind !== 'DaemonSet' || isFinished(pod) || sameValue(before.labels, after.labels))
    return null;
  const { workload } = cluster.groupOf(pod);
  const candidate = workload ? candidateOfWorkload(workload, cluster) : candidateOfPod(pod, cluster);
  const selector = placementOf(candidate, cluster, [nodeAffinity]);
  if (!selector.fits(before) || selector.fits(after)) return null;
  return {
    pod,
    afterSeconds: 0,
    cause: "the node's labels no longer match its DaemonSet",
    timerRunning: false,
  };
}

/** Whether, and when, a pod on the node is deleted once the node is edited. */
export function evictionOf(
  pod: Pod,
  node: NodeBeforeAndAfter,
  cluster: Cluster,
  now: number,
): Eviction | null {
  return byLabels(pod, node, cluster) ?? byTaint(pod, node, cluster, now);
}
