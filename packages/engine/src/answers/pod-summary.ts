import type { PodSummary } from '@taintview/api';
import { toneOf } from '@taintview/diagnosis';
import { type Cluster, compareText, deadlineOf, type Pod } from '@taintview/matching';

export function needsAttention(pod: Pod): boolean {
  return toneOf(pod) !== 'fine';
}

export function evictionTimes(
  pod: Pod,
  cluster: Cluster,
  now: number,
): Pick<PodSummary, 'evictionAt' | 'evictionWithinSeconds'> {
  const timer = cluster.timerOf(pod);
  return { evictionAt: timer ? deadlineOf(timer, now) : null, evictionWithinSeconds: timer?.seconds ?? null };
}

export function summarisePod(pod: Pod, cluster: Cluster, now: number): PodSummary {
  return {
    pod: pod.key,
    uid: pod.uid,
    status: pod.status,
    tone: toneOf(pod),
    node: pod.nodeName,
    workload: cluster.groupOf(pod).key,
    ...evictionTimes(pod, cluster, now),
  };
}

export function troubleFirst(pods: Iterable<Pod>): Pod[] {
  return [...pods].sort(
    (a, b) => Number(needsAttention(b)) - Number(needsAttention(a)) || compareText(a.key, b.key),
  );
}
