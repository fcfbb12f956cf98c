import type { Cluster } from '../cluster/cluster.ts';
import { poolsAddressedBy } from '../cluster/pools.ts';
import { nodeAffinity } from '../filters/node-affinity.ts';
import { nodeResourcesFit } from '../filters/node-resources-fit.ts';
import type { Node } from '../model/node.ts';
import type { Shape } from '../model/shape.ts';
import { getOrAdd } from '../model/sharing.ts';
import type { Candidate } from '../placement/candidate.ts';
import { NODE_FILTERS, type Placement, placementOf } from '../placement/placement.ts';
import { evictionRuling } from '../taints/eviction.ts';
import { isHard } from '../taints/tolerates.ts';

/** Nodes worth trying for some pods. */
interface Shelf {
  readonly nodes: readonly Node[];
  /** Requests for which none has room. Room only shrinks while replacements are placed. */
  readonly exhausted: Set<string>;
  cursor: number;
}

const hasHardTaint = (node: Node): boolean => node.taints.some(isHard);
const shelfOf = (nodes: readonly Node[]): Shelf => ({ nodes, exhausted: new Set(), cursor: 0 });

/** Finds nodes where pods could stay, for thousands of pods, without a pass over every node for each. */
export class NodeFinder {
  private readonly cluster: Cluster;
  private readonly untainted: readonly Node[];
  private readonly shelves = new Map<string, Shelf>();
  private readonly shelvesOf = new Map<Shape, readonly Shelf[]>();

  constructor(cluster: Cluster) {
    this.cluster = cluster;
    this.untainted = cluster.sortedNodes().filter((node) => !hasHardTaint(node));
  }

  find(candidate: Candidate, placement: Placement, most: number): Node[] {
    const isTied = candidate.requiredNode !== null || candidate.affinityNode !== null;
    const stock = (): Shelf[] => this.shelvesFor(candidate);
    const shelves = isTied ? stock() : getOrAdd(this.shelvesOf, candidate.shape, stock);
    const found: Node[] = [];
    for (const shelf of shelves) {
      if (found.length < most) found.push(...this.search(shelf, candidate, placement, most - found.length));
    }
    return found;
  }

  /** Each search starts after the node that the last one chose, which spreads pods much as the scheduler does. */
  private search(shelf: Shelf, candidate: Candidate, { fits }: Placement, most: number): Node[] {
    const { nodes, exhausted, cursor } = shelf;
    const requests = (): string => JSON.stringify(candidate.shape.requests);
    // A running pod has its own room to go back to.
    if (nodes.length === 0 || (exhausted.size > 0 && !candidate.pod && exhausted.has(requests()))) return [];
    const found: Node[] = [];
    for (let step = 0; step < nodes.length && found.length < most; step++) {
      const node = nodes[(cursor + step) % nodes.length];
      if (!node || !fits(node)) continue;
      if (found.push(node) === 1) shelf.cursor = cursor + step + 1;
    }
    if (found.length === 0 && !nodes.some(placementOf(candidate, this.cluster, [nodeResourcesFit]).fits)) {
      exhausted.add(requests());
    }
    return found;
  }

  /** The untainted nodes are the same whatever a pod tolerates, so far more pods share that shelf. */
  private shelvesFor(candidate: Candidate): Shelf[] {
    const { cluster } = this;
    const { tolerations, nodeSelector, nodeAffinity: terms } = candidate.shape;
    // The scheduler accepts a node that is tolerated for a while, but the pod would only be evicted again.
    const lasts = (node: Node): boolean => !evictionRuling(tolerations, node.taints);
    if (candidate.requiredNode !== null) {
      const node = cluster.nodes.get(candidate.requiredNode);
      return [shelfOf(node && lasts(node) ? [node] : [])];
    }
    const wanted = JSON.stringify([nodeSelector, terms, candidate.affinityNode]);
    const tolerated = (): Node[] =>
      poolsAddressedBy(tolerations, cluster)
        .flatMap(({ nodes }) => nodes)
        .filter((node) => hasHardTaint(node) && lasts(node))
        .filter(placementOf(candidate, cluster, NODE_FILTERS).fits);
    const untainted = (): Node[] =>
      this.untainted.filter(placementOf(candidate, cluster, [nodeAffinity]).fits);
    return [
      getOrAdd(this.shelves, wanted + JSON.stringify(tolerations), () => shelfOf(tolerated())),
      getOrAdd(this.shelves, wanted, () => shelfOf(untainted())),
    ];
  }
}
