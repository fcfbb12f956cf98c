import type { MatrixCell } from '@taintview/api';
import {
  cachedBy,
  editShape,
  hasPerNodeValue,
  isFinished,
  type Judgement,
  judgeShape,
  keepsOut,
  type Node,
  type Pod,
  placementOf,
  type Shape,
  type ShapeEdit,
  selectsNode,
  taintIdentity,
  worseOf,
} from '@taintview/matching';
import type { Column, Comparison } from './columns.ts';
import type { Subject } from './subject.ts';

type Tainted = Pick<Node, 'taints' | 'unknown'>;

/** One node speaks for a column, unless a taint's value differs between its nodes. */
function samplesOf(column: Column, nodeAt: (node: Node) => Node = (node) => node): Tainted[] {
  const [first] = column.nodes;
  const varies = [...first.taints, ...nodeAt(first).taints].some(hasPerNodeValue);
  const nodes = varies ? column.nodes : [first];
  if (column.type !== 'taint') return nodes.map(nodeAt);
  const identity = taintIdentity(column.taint);
  return nodes.map((node) => ({
    taints: node.taints.filter((taint) => taintIdentity(taint) === identity),
    unknown: [],
  }));
}

const samplesNow = cachedBy((column: Column) => samplesOf(column));
const namesOf = cachedBy((nodes: readonly Node[]) => new Set(nodes.map(({ name }) => name)));

/** A selector that rules out a whole pool is the usual reason for a hatch, and the costliest to find. */
const selectorReach = cachedBy((nodes: readonly Node[]) =>
  cachedBy((shape: Shape) => ({ any: nodes.some((node) => selectsNode(shape, node)) })),
);

function worstOf(shapes: readonly Shape[], samples: readonly Tainted[]): Judgement {
  let worst: Judgement = { verdict: 'open', evictAfterSeconds: null };
  for (const shape of shapes) for (const sample of samples) worst = worseOf(worst, judgeShape(shape, sample));
  return worst;
}

export function judgeColumn(shapes: readonly Shape[], column: Column): Judgement {
  return worstOf(shapes, samplesNow(column));
}

export function podsInColumn(pods: readonly Pod[], column: Column): Pod[] {
  const names = namesOf(column.nodes);
  return pods.filter((pod) => pod.nodeName !== null && names.has(pod.nodeName) && !isFinished(pod));
}

export function cellsOfRow(
  subject: Subject,
  columns: readonly Column[],
  worlds: Comparison,
  edit?: ShapeEdit,
): MatrixCell[] {
  const edited = (shape: Shape): Shape => (edit ? editShape(shape, edit) : shape);
  const shapes = subject.shapes.map(edited);
  const shape = edited(subject.candidate.shape);
  const { fits } = placementOf({ ...subject.candidate, shape }, worlds.after);
  const fitsAny = ({ type, nodes }: Column): boolean =>
    (type !== 'pool' || selectorReach(nodes)(shape).any) && nodes.some(fits);
  const nodeBefore = (node: Node): Node => worlds.before.nodes.get(node.name) ?? node;

  return columns.map((column) => {
    const { verdict, evictAfterSeconds } = judgeColumn(shapes, column);
    const podsHere = podsInColumn(subject.pods, column).length;
    const taintsAllow = verdict !== null && !keepsOut(verdict);
    const hatched = taintsAllow && podsHere === 0 && column.type !== 'taint' && !fitsAny(column);
    const cell = { verdict, evictAfterSeconds, hatched, podsHere };
    if (worlds.before === worlds.after) return cell;
    const before = worstOf(subject.shapes, samplesOf(column, nodeBefore)).verdict;
    return before === cell.verdict ? cell : { ...cell, before };
  });
}
