import {
  type Candidate,
  type Cluster,
  candidateOfPod,
  candidateOfWorkload,
  isActive,
  type Pod,
  type PodGroup,
  type Shape,
} from '@taintview/matching';
import { notFound, requireGroup } from '../errors.ts';

/** What a row stands for: one pod, or a workload with all its pods. */
export interface Subject {
  readonly id: string;
  readonly group: PodGroup;
  readonly pods: readonly Pod[];
  /** The pod that the scheduler's rules are run for. */
  readonly candidate: Candidate;
  /** The candidate's first. A rollout has several, and the worst decides the verdict. */
  readonly shapes: readonly Shape[];
}

export function subjectOfPod(pod: Pod, cluster: Cluster): Subject {
  return {
    id: pod.key,
    group: cluster.groupOf(pod),
    pods: [pod],
    candidate: candidateOfPod(pod, cluster),
    shapes: [pod.shape],
  };
}

function newest(pods: readonly Pod[]): Pod | undefined {
  return pods.reduce<Pod | undefined>((best, pod) => {
    const age = best ? (pod.createdAt ?? 0) - (best.createdAt ?? 0) : 1;
    return age > 0 || (age === 0 && best && pod.name < best.name) ? pod : best;
  }, undefined);
}

/** A real pod shows what webhooks added. A DaemonSet's pods are each tied to a node, so its template speaks for it. */
export function subjectOfGroup(group: PodGroup, cluster: Cluster): Subject {
  const pods = [...group.pods];
  const active = pods.filter(isActive);
  const { workload } = group;
  const pod = newest(active) ?? (workload ? undefined : newest(pods));
  if (pod && group.kind === 'Pod') return subjectOfPod(pod, cluster);

  let candidate: Candidate;
  if (workload && (!pod || group.kind === 'DaemonSet')) candidate = candidateOfWorkload(workload, cluster);
  else if (!pod) throw notFound(`workload "${group.key}"`, true);
  else if (group.kind === 'DaemonSet') candidate = { ...candidateOfPod(pod, cluster), affinityNode: null };
  else candidate = candidateOfPod(pod, cluster);
  return {
    id: group.key,
    group,
    pods,
    candidate,
    shapes: [...new Set([candidate.shape, ...active.map(({ shape }) => shape)])],
  };
}

export function requirePod(cluster: Cluster, key: string): Pod {
  const pod = cluster.pods.get(key);
  if (!pod) throw notFound(`pod "${key}"`, cluster.knows('pod', key.split('/')[0]));
  return pod;
}

export function subjectOfRow(id: string, cluster: Cluster): Subject {
  return id.split('/').length === 2
    ? subjectOfPod(requirePod(cluster, id), cluster)
    : subjectOfGroup(requireGroup(cluster, id), cluster);
}
