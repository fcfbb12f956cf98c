import type { Pod } from '../model/pod.ts';
import { getOrAdd, NONE } from '../model/sharing.ts';
import { isFinished } from '../model/states.ts';
import type { Cluster, NodeUsage } from './cluster.ts';
import { PodsByLabels } from './pods-by-labels.ts';

/** Pods by one key. Given `inherited`, it holds only the difference from that index. */
class PodsByKey {
  private readonly sets = new Map<string, Set<Pod>>();
  private readonly hidden = new Set<Pod>();
  private readonly keyOf: (pod: Pod) => string | null;
  private readonly inherited: ((key: string) => Iterable<Pod>) | undefined;

  constructor(keyOf: (pod: Pod) => string | null, inherited?: (key: string) => Iterable<Pod>) {
    this.keyOf = keyOf;
    this.inherited = inherited;
  }

  get(key: string): Iterable<Pod> {
    const own = this.sets.get(key) ?? NONE;
    if (!this.inherited) return own;
    return [...this.inherited(key)].filter((pod) => !this.hidden.has(pod)).concat([...own]);
  }

  change(pod: Pod, action: 'add' | 'delete'): void {
    const key = this.keyOf(pod);
    if (key === null) return;
    if (action === 'add') getOrAdd(this.sets, key, () => new Set()).add(pod);
    else if (!this.sets.get(key)?.delete(pod)) this.hidden.add(pod);
    else if (this.sets.get(key)?.size === 0) this.sets.delete(key);
  }
}

function repellingScope(pod: Pod): string | null {
  const terms = pod.shape.podAntiAffinity;
  if (terms.length === 0 || pod.nodeName === null || isFinished(pod)) return null;
  const confined = terms.every(
    (term) => !term.namespaceSelector && term.namespaces.every((name) => name === pod.namespace),
  );
  return confined ? pod.namespace : '';
}

interface Usage extends NodeUsage {
  pods: number;
  readonly requests: Map<string, number>;
}

const UNUSED: NodeUsage = { pods: 0, requests: new Map() };

/** The look-ups that the scheduler's rules need. Given a base, it holds only the difference from it. */
export class PodIndex {
  readonly byNode: PodsByKey;
  readonly byLabels: PodsByLabels;
  readonly repelling: PodsByKey;
  private readonly usage = new Map<string, Usage>();
  private readonly base: Cluster | undefined;

  constructor(base?: Cluster) {
    this.base = base;
    this.byNode = new PodsByKey((pod) => pod.nodeName, base?.podsOn.bind(base));
    this.byLabels = new PodsByLabels(base);
    this.repelling = new PodsByKey(repellingScope, base?.repellingPods.bind(base));
  }

  change(pod: Pod, action: 'add' | 'delete'): void {
    this.byNode.change(pod, action);
    this.byLabels.change(pod, action);
    this.repelling.change(pod, action);
    if (pod.nodeName !== null && !isFinished(pod)) this.count(pod.nodeName, pod, action === 'add' ? 1 : -1);
  }

  usageOf(nodeName: string): NodeUsage {
    return this.usage.get(nodeName) ?? this.base?.usageOf(nodeName) ?? UNUSED;
  }

  private count(nodeName: string, { shape }: Pod, sign: 1 | -1): void {
    const usage = getOrAdd(this.usage, nodeName, () => {
      const { pods, requests } = this.usageOf(nodeName);
      return { pods, requests: new Map(requests) };
    });
    usage.pods += sign;
    for (const name in shape.requests) {
      const total = (usage.requests.get(name) ?? 0) + sign * (shape.requests[name] ?? 0);
      if (total === 0) usage.requests.delete(name);
      else usage.requests.set(name, total);
    }
    if (usage.pods === 0 && !this.base) this.usage.delete(nodeName);
  }
}
