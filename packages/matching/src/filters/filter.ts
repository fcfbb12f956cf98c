import type { Cluster } from '../cluster/cluster.ts';
import type { Node, NodeFact } from '../model/node.ts';
import type { Pod } from '../model/pod.ts';
import type { Candidate } from '../placement/candidate.ts';

export interface Check {
  /** The check is skipped, and reported as such, on a node whose input lacks this. */
  readonly reads?: NodeFact;
  passes(node: Node): boolean;
  /** Why it fails there. Apart from `passes`, which runs far more often. */
  reason(node: Node): string;
}

/** A rule made ready for one pod. With neither field, it does not apply. */
export interface Prepared {
  readonly checks?: readonly Check[];
  /** Why the rule, or part of it, could not be evaluated. */
  readonly unchecked?: string | undefined;
}

export interface Filter {
  /** The scheduler's own name for it. */
  readonly rule: string;
  /** Only the scheduler enforces it, so it does not bind a pod that names its node. */
  readonly schedulerOnly: boolean;
  prepare(candidate: Candidate, cluster: Cluster): Prepared;
}

export const failsEverywhere = (reason: string): Check => ({ passes: () => false, reason: () => reason });

export const notInInput = (what: string): Prepared => ({
  unchecked: `The input does not hold the pod's ${what}`,
});

export const SOME_PODS_UNSEEN = 'Not every other pod is in view';

/** Whether a pod takes up a node beside the candidate. A running candidate is never in its own way. */
export function isNeighbour(pod: Pod, candidate: Candidate): boolean {
  return (
    pod.nodeName !== null && pod !== candidate.pod && pod.phase !== 'Succeeded' && pod.phase !== 'Failed'
  );
}
