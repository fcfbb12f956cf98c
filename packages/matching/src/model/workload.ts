import type { Owner } from './pod.ts';
import type { LabelSelector, Labels } from './selector.ts';
import type { Shape } from './shape.ts';

export type WorkloadKind =
  'Deployment' | 'ReplicaSet' | 'ReplicationController' | 'StatefulSet' | 'DaemonSet' | 'Job' | 'CronJob';

/** A tool that rewrites the workload, so that a direct patch will not last. An operator shows in `owner`. */
export interface Manager {
  readonly tool: 'Helm' | 'Argo CD' | 'Flux' | 'k3s';
  /** The release, application or Service; empty if not recorded. */
  readonly name: string;
}

/** As written: without the tolerations that admission and the DaemonSet controller add. */
export interface PodTemplate {
  readonly labels: Labels;
  readonly shape: Shape;
  readonly claims: readonly string[];
  /** It has claim templates or ephemeral volumes, whose claims exist only once a pod does. */
  readonly makesClaims: boolean;
  readonly nodeName: string | null;
}

export interface Workload {
  readonly type: 'workload';
  /** `namespace/Kind/name`, from `workloadKey`. */
  readonly key: string;
  readonly kind: WorkloadKind;
  readonly namespace: string;
  readonly name: string;
  readonly uid: string;
  readonly owner: Owner | null;
  readonly manager: Manager | null;
  readonly selector: LabelSelector | null;
  /** Pods wanted; null for kinds with no such count. */
  readonly replicas: number | null;
  /** How a Job ended; null while it runs, and for other kinds. */
  readonly outcome: 'complete' | 'failed' | null;
  /** False when a new template leaves running pods alone: `OnDelete`, paused, or a kind that never rolls. */
  readonly rollsOut: boolean;
  readonly template: PodTemplate;
}

export function workloadKey(ref: { namespace: string; kind: string; name: string }): string {
  return `${ref.namespace}/${ref.kind}/${ref.name}`;
}
