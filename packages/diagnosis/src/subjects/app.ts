import type { Finding, WorkloadRef } from '@taintview/api';
import {
  type Candidate,
  type Cluster,
  cachedBy,
  candidateOfPod,
  candidateOfWorkload,
  getOrAdd,
  groupBy,
  isActive,
  type Node,
  type Pod,
  type PodGroup,
  type Shape,
  type Workload,
} from '@taintview/matching';
import { byKey, keysOf } from '../findings/collections.ts';
import type { Context, Rule } from '../findings/finding.ts';
import { needsNode } from '../state/describe-state.ts';

/** What a finding about tolerations or placement is about: a group in the cluster, or a manifest. */
export interface App extends WorkloadRef {
  readonly key: string;
  readonly workload: Workload | null;
  readonly candidate: Candidate;
  readonly pods: readonly Pod[];
  /** Set for a manifest. */
  readonly location: Finding['location'];
}

export function appOf(group: PodGroup, candidate: Candidate, pods: readonly Pod[]): App {
  const { key, namespace, kind, name, workload } = group;
  return { key, namespace, kind, name, workload, candidate, pods, location: null };
}

/** Tells apart two manifests of one name. */
export function appId({ key, location }: App): string {
  return location ? `${key}@${location.file}:${location.line}` : key;
}

export function appFacts(app: App): Pick<Finding, 'pods' | 'workload' | 'location'> {
  return { pods: keysOf(app.pods), workload: app.key, location: app.location };
}

/** Pods that wait for a node, by the key of their group. */
export const waitingPods = cachedBy(({ cluster }: Context) =>
  groupBy([...cluster.unsettledPods()].filter(needsNode).sort(byKey), (pod) => cluster.groupOf(pod).key),
);

/** The pod that stands for a group. Undefined if its template does, or if nothing of it runs. */
function typicalPod(group: PodGroup, context: Context): Pod | undefined {
  const waiting = waitingPods(context).get(group.key)?.[0];
  if (waiting || group.workload) return waiting;
  let first: Pod | undefined;
  for (const pod of group.pods) {
    if (isActive(pod) && !pod.mirror && (!first || pod.key < first.key)) first = pod;
  }
  return first;
}

const wantsPods = (workload: Workload) => workload.replicas !== 0 && workload.outcome === null;

const activeGroups = cachedBy((context: Context) => {
  const byShape = new Map<Shape, { group: PodGroup; origin: Pod | Workload }[]>();
  for (const group of context.cluster.groups()) {
    const origin = typicalPod(group, context) ?? group.workload;
    if (!origin || (origin.type === 'workload' && !wantsPods(origin))) continue;
    const shape = origin.type === 'pod' ? origin.shape : origin.template.shape;
    getOrAdd(byShape, shape, () => []).push({ group, origin });
  }
  return byShape;
});

/** A rule about one app, for the cluster and for manifests alike. */
export interface AppRule {
  /** False rules out every app of this shape. It may read only the nodes, because it is cached on them. */
  suspects(shape: Shape, cluster: Cluster): boolean;
  examine(app: App, context: Context): Finding[];
}

export function forEachApp({ suspects, examine }: AppRule): Rule {
  const answersFor = cachedBy((_: readonly Node[]) => new WeakMap<Shape, boolean>());
  return (context) => {
    const { cluster } = context;
    const answers = answersFor(cluster.sortedNodes());
    const suspected = [...activeGroups(context)].filter(([shape]) => {
      if (!answers.has(shape)) answers.set(shape, suspects(shape, cluster));
      return answers.get(shape);
    });
    return suspected
      .flatMap(([, members]) => members)
      .flatMap(({ group, origin }) => {
        const candidate =
          origin.type === 'pod' ? candidateOfPod(origin, cluster) : candidateOfWorkload(origin, cluster);
        return examine(appOf(group, candidate, [...group.pods].filter(isActive).sort(byKey)), context);
      });
  };
}
