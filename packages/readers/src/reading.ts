import type { ClusterObject, Coverage } from '@taintview/matching';

export interface Location {
  readonly file: string;
  readonly line: number;
}

/** An invalid or misplaced toleration. The subject's tolerations are then unknown. */
export interface ReadProblem extends Location {
  readonly subject: { readonly kind: string; readonly namespace: string; readonly name: string };
  readonly message: string;
  /** YAML, or a sentence. */
  readonly correction: string;
}

/** A FailedScheduling message, from `0/3 nodes are available` on. */
export interface SchedulerMessage extends Location {
  readonly text: string;
  /** `namespace/name`, where the input says whose it is. */
  readonly pod: string | null;
}

/** STATUS and RESTARTS up to Kubernetes 1.`minor`. */
export interface OlderStatus {
  readonly minor: number;
  readonly status: string;
  readonly restarts: number;
}

/** What one or more inputs held. */
export interface Reading {
  readonly name: string;
  readonly objects: readonly ClusterObject[];
  readonly coverage: Coverage;
  /** Of Kubernetes; empty when unknown. */
  readonly version: string;
  /** By `type:key`. */
  readonly locations: ReadonlyMap<string, Location>;
  readonly problems: readonly ReadProblem[];
  readonly schedulerMessages: readonly SchedulerMessage[];
  /** Phrases for people, such as `5 pods from a table`. */
  readonly read: readonly string[];
  readonly skipped: readonly string[];
  /** While `version` is unknown: what older servers print for the pods (by key) where that differs, oldest first. */
  readonly olderStatuses?: ReadonlyMap<string, readonly OlderStatus[]>;
}

/** `type:key`, which is unique among all objects. */
export function identify(object: ClusterObject): string {
  return `${object.type}:${object.key}`;
}
