import { selects } from '../model/label-matching.ts';
import type { Pod } from '../model/pod.ts';
import type { LabelSelector, Labels } from '../model/selector.ts';
import { getOrAdd } from '../model/sharing.ts';
import type { Cluster } from './cluster.ts';

/** Replicas share their labels, so a selector is tried once for them all. Given a base, it holds only the difference. */
export class PodsByLabels {
  readonly namespaces = new Map<string, Map<Labels, Set<Pod>>>();
  private readonly hidden = new Set<Pod>();
  private readonly base: Cluster | undefined;

  constructor(base?: Cluster) {
    this.base = base;
  }

  select(namespace: string, selector: LabelSelector | null): Pod[] {
    const found = this.base?.podsIn(namespace, selector).filter((pod) => !this.hidden.has(pod)) ?? [];
    this.namespaces.get(namespace)?.forEach((pods, labels) => {
      if (selects(selector, labels)) for (const pod of pods) found.push(pod);
    });
    return found;
  }

  change(pod: Pod, action: 'add' | 'delete'): void {
    const byLabels = getOrAdd(this.namespaces, pod.namespace, () => new Map<Labels, Set<Pod>>());
    if (action === 'add') getOrAdd(byLabels, pod.labels, () => new Set()).add(pod);
    else if (!byLabels.get(pod.labels)?.delete(pod)) this.hidden.add(pod);
    if (byLabels.get(pod.labels)?.size === 0) byLabels.delete(pod.labels);
    if (byLabels.size === 0) this.namespaces.delete(pod.namespace);
  }
}
