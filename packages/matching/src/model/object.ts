import type { Node } from './node.ts';
import type { Pod } from './pod.ts';
import type { LabelSelector, Labels } from './selector.ts';
import type { Resources } from './shape.ts';
import type { Claim, StorageClass, Volume } from './storage.ts';
import type { Toleration } from './taint.ts';
import type { Workload } from './workload.ts';

export interface Namespace {
  readonly type: 'namespace';
  readonly key: string;
  readonly name: string;
  readonly labels: Labels;
}

/** A PodDisruptionBudget. */
export interface Budget {
  readonly type: 'budget';
  /** `namespace/name`. */
  readonly key: string;
  readonly namespace: string;
  readonly name: string;
  /** Null selects no pod. */
  readonly selector: LabelSelector | null;
  /** A count, or a percentage such as `50%`. */
  readonly minAvailable: number | string | null;
  readonly maxUnavailable: number | string | null;
}

export interface RuntimeClass {
  readonly type: 'runtimeClass';
  readonly key: string;
  readonly name: string;
  readonly tolerations: readonly Toleration[];
  readonly nodeSelector: Labels;
  readonly overhead: Resources;
}

export type ClusterObject =
  Node | Pod | Workload | Claim | Volume | StorageClass | Namespace | Budget | RuntimeClass;

export type ObjectType = ClusterObject['type'];
export type ObjectOf<Type extends ObjectType> = Extract<ClusterObject, { type: Type }>;

/**
 * For each type, where the store holds every object: in all namespaces, or in those listed.
 * Elsewhere, an object's absence proves nothing.
 */
export type Coverage = Readonly<Partial<Record<ObjectType, 'all' | readonly string[]>>>;

export const FULL_COVERAGE: Coverage = {
  node: 'all',
  pod: 'all',
  workload: 'all',
  claim: 'all',
  volume: 'all',
  storageClass: 'all',
  namespace: 'all',
  budget: 'all',
  runtimeClass: 'all',
};
