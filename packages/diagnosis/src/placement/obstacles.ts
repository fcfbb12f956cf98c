import { type Candidate, type Node, type Placement, type Taint, taintStops } from '@taintview/matching';

/** Nodes that turn a pod away under the same rules. */
export interface Obstacle {
  readonly rules: readonly string[];
  readonly nodes: [Node, ...Node[]];
}

export const isTaintRule = (rule: string) => rule === 'TaintToleration' || rule === 'NodeUnschedulable';

export function untoleratedOn(node: Node, candidate: Pick<Candidate, 'shape' | 'requiredNode'>): Taint[] {
  return node.taints.filter((taint) => taintStops(taint, candidate));
}

/** A node that the pod does not ask for is the least relevant, whatever else it lacks. */
function distance({ rules }: Obstacle): number {
  const unwanted = rules.includes('NodeAffinity') || rules.includes('NodeName');
  return rules.length + (unwanted ? 100 : 0);
}

/** Every rule that fails on every node, the nodes that come closest first. */
export function obstaclesOf(placement: Placement, nodes: readonly Node[]): Obstacle[] {
  const obstacles = new Map<string, Obstacle>();
  for (const node of nodes) {
    const rules = placement.failedRules(node);
    const key = rules.join();
    const known = obstacles.get(key);
    if (known) known.nodes.push(node);
    else obstacles.set(key, { rules, nodes: [node] });
  }
  return [...obstacles.values()].sort((a, b) => distance(a) - distance(b));
}
