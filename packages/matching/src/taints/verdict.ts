import type { Node } from '../model/node.ts';
import type { Shape } from '../model/shape.ts';
import { type Taint, type Toleration, VERDICTS, type Verdict } from '../model/taint.ts';
import { evictionRuling } from './eviction.ts';
import { firstMatch, toleratesHardTaints } from './tolerates.ts';

export interface Judgement {
  /** Null when the input does not hold enough to tell. */
  readonly verdict: Verdict | null;
  readonly evictAfterSeconds: number | null;
}

const UNKNOWN: Judgement = { verdict: null, evictAfterSeconds: null };

export function judgeTaints(
  tolerations: readonly Toleration[],
  taints: readonly Taint[],
): Judgement & { verdict: Verdict } {
  if (taints.length === 0) return { verdict: 'open', evictAfterSeconds: null };
  const ruling = evictionRuling(tolerations, taints);
  const evictAfterSeconds = ruling?.seconds ?? null;
  if (ruling && !ruling.tolerated) return { verdict: 'evicted', evictAfterSeconds };
  if (!toleratesHardTaints(tolerations, taints)) return { verdict: 'blocked', evictAfterSeconds };
  if (ruling) return { verdict: 'temporary', evictAfterSeconds };
  const toleratesAll = taints.every((taint) => firstMatch(tolerations, taint));
  return { verdict: toleratesAll ? 'tolerated' : 'discouraged', evictAfterSeconds };
}

export function keepsOut(verdict: Verdict | null): boolean {
  return verdict === 'evicted' || verdict === 'blocked';
}

export function knowsAllTaints(node: Pick<Node, 'unknown'>): boolean {
  return !node.unknown.includes('taints') && !node.unknown.includes('allTaints');
}

/** `judgeTaints`, but only as far as the input holds the facts. */
export function judgeShape(shape: Shape, node: Pick<Node, 'taints' | 'unknown'>): Judgement {
  if (shape.unknown.includes('tolerations')) return UNKNOWN;
  const judgement = judgeTaints(shape.tolerations, node.taints);
  // A taint that is not in view can only make things worse.
  if (keepsOut(judgement.verdict)) return judgement;
  return knowsAllTaints(node) && knowsEviction(shape, node.taints) ? judgement : UNKNOWN;
}

function orderMatters(tolerations: readonly Toleration[], taints: readonly Taint[]): boolean {
  const shortestFirst = tolerations.toSorted(
    (a, b) => (a.seconds ?? Number.MAX_VALUE) - (b.seconds ?? Number.MAX_VALUE),
  );
  return (
    evictionRuling(shortestFirst, taints)?.seconds !==
    evictionRuling(shortestFirst.toReversed(), taints)?.seconds
  );
}

/** Whether the input holds enough of the tolerations, and of their order, to say when these taints evict a pod. */
export function knowsEviction({ tolerations, unknown }: Shape, taints: readonly Taint[]): boolean {
  if (unknown.includes('tolerations')) return false;
  return !unknown.includes('tolerationOrder') || !orderMatters(tolerations, taints);
}

/** Unknown ranks between the verdicts that keep a pod out and those that let it in. */
const rank = (verdict: Verdict | null): number => (verdict ? VERDICTS.indexOf(verdict) : 1.5);

export function worseOf(a: Judgement, b: Judgement): Judgement {
  if (a.verdict !== b.verdict) return rank(a.verdict) < rank(b.verdict) ? a : b;
  return (b.evictAfterSeconds ?? Infinity) < (a.evictAfterSeconds ?? Infinity) ? b : a;
}
