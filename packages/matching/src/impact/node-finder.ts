import type { Cluster } from '../cluster/cluster.ts';
import { nodeResourcesFit } from '../filters/node-resources-fit.ts';
import type { Node } from '../model/node.ts';
import { getOrAdd } from '../model/sharing.ts';
import type { Candidate } from '../placement/candidate.ts';
import { NODE_FILTERS, type Placement, placementOf } from '../placement/placement.ts';
import { evictionRuling } from '../taints/eviction.ts';

interface Eligible {
  readonly nodes: readonly Node[];
  /** Requests for which none has room. Room only shrinks while replacements are placed. */
  readonly exhausted: Set<string>;
  cursor: number;
}

/** Finds nodes where pods could stay, for thousands of pods, without a pass over every node for each. */
export class NodeFinder {
  private readonly cluster: Cluster;
  private readonly byConstraints = new Map<string, Eligible>();

  constructor(cluster: Cluster) {
    this.cluster = cluster;
  }

  /** Each search starts where the last began plus one, which spreads pods much as the scheduler does. */
  find(candidate: Candidate, placement: Placement, most: number): Node[] {
    const eligible = this.eligibleFor(candidate);
    const { nodes, exhausted } = eligible;
    if (exhausted.size > 0 && !candidate.pod && exhausted.has(JSON.stringify(candidate.shape.requests)))
      return [];
    const found: Node[] = [];
    for (let step = 0; step < nodes.length && found.length < most; step++) {
      const node = nodes[(eligible.cursor + step) % nodes.length];
      if (node && placement.fits(node)) found.push(node);
    }
    eligible.cursor++;
    if (found.length === 0 && !nodes.some(placementOf(candidate, this.cluster, [nodeResourcesFit]).fits)) {
      exhausted.add(JSON.stringify(candidate.shape.requests));
    }
    return found;
  }

  private eligibleFor(candidate: Candidate): Eligible {
    const { shape, affinityNode, requiredNode } = candidate;
    const key = JSON.stringify([
      shape.tolerations,
      shape.nodeSelector,
      shape.nodeAffinity,
      affinityNode,
      requiredNode,
    ]);
    return getOrAdd(this.byConstraints, key, () => {
      const { fits } = placementOf(candidate, this.cluster, NODE_FILTERS);
      // The scheduler accepts a node that is tolerated for a while, but the pod would only be evicted again.
      const nodes = this.cluster
        .sortedNodes()
        .filter((node) => fits(node) && !evictionRuling(shape.tolerations, node.taints));
      return { nodes, exhausted: new Set<string>(), cursor: 0 };
    });
  }
}
