import {
  type ClusterStore,
  candidateOfPod,
  candidateOfWorkload,
  fatesOf,
  firstMatch,
  isActive,
  judgeShape,
  movesElsewhere,
  NODE_FILTERS,
  type Node,
  type NodeBeforeAndAfter,
  type Pod,
  placementOf,
  podOf,
  type Shape,
  unblockedPods,
  type Workload,
  whatIf,
  withControllerTaints,
} from '@taintview/matching';

const SUFFIX_LETTERS = 'bcdfghjklmnpqrstvwxz2456789';

/** Five letters that look like those Kubernetes appends, and are the same on every run. */
export function nameSuffix(serial: number): string {
  const scrambled = (serial * 2_654_435_761) % SUFFIX_LETTERS.length ** 5;
  return Array.from(
    { length: 5 },
    (_, place) => SUFFIX_LETTERS[Math.floor(scrambled / 27 ** place) % 27],
  ).join('');
}

/**
 * Plays the part of the control plane. It acts only on what follows from an edit,
 * so a dump that is only looked at stays exactly as it was taken.
 */
export class Controllers {
  private readonly store: ClusterStore;
  /** When each pod that an edit dooms is deleted, by its key. */
  private readonly deadlines = new Map<string, number>();
  private readonly queue = new Set<string>();
  private serial = 1000;

  constructor(store: ClusterStore) {
    this.store = store;
  }

  editNode({ before, after }: NodeBeforeAndAfter, now: number): void {
    const settled = withControllerTaints(after);
    const editedNodes = [settled];
    const worlds = {
      before: this.store,
      after: whatIf(this.store, { nodes: editedNodes }),
      editedNodes,
      workloadEdits: new Map(),
    };
    for (const pod of unblockedPods(worlds)) this.queue.add(pod.key);
    const fates = fatesOf({ nodes: [{ before, after: settled }], workloads: new Map() }, this.store, now);
    for (const { pod, afterSeconds } of fates.evictions)
      this.deadlines.set(pod.key, now + afterSeconds * 1000);
    for (const pod of fates.reprieved) this.deadlines.delete(pod.key);
    this.store.put(settled, now);
    for (const { workload } of this.store.groups()) {
      if (workload?.kind === 'DaemonSet' && !this.wants(workload, before))
        this.runDaemon(workload, settled, now);
    }
  }

  editPod(pod: Pod, now: number): void {
    this.store.put(pod, now);
    if (pod.nodeName === null) this.queue.add(pod.key);
  }

  editWorkload(workload: Workload, editShape: (shape: Shape) => Shape, now: number): void {
    const edited = {
      ...workload,
      template: { ...workload.template, shape: editShape(workload.template.shape) },
    };
    this.store.put(edited);
    if (!workload.rollsOut) return;
    for (const pod of [...(this.store.group(workload.key)?.pods ?? [])].filter(isActive)) {
      this.replace({ ...pod, shape: editShape(pod.shape) }, now);
    }
    if (edited.kind === 'DaemonSet')
      for (const node of this.store.sortedNodes()) this.runDaemon(edited, node, now);
  }

  /** One round: evict what is due, then schedule what waits. */
  step(now: number): void {
    for (const [key, deadline] of this.deadlines) {
      const pod = this.store.pods.get(key);
      if (pod && deadline <= now) this.replace(pod, now);
    }
    for (const key of this.queue) {
      const pod = this.store.pods.get(key);
      if (!pod || this.schedule(pod, now)) this.queue.delete(key);
    }
  }

  private replace(pod: Pod, now: number): void {
    this.store.remove('pod', pod.key);
    this.deadlines.delete(pod.key);
    if (!movesElsewhere(pod) || !pod.owner) return;
    const { namespace, labels, owner, shape, claims } = pod;
    this.create(
      { namespace, labels, owner, shape, claims, name: owner.kind === 'StatefulSet' ? pod.name : '' },
      now,
    );
  }

  private create(fields: Partial<Pod> & Pick<Pod, 'namespace' | 'name'>, now: number): void {
    const suffix = nameSuffix(this.serial++);
    const pod = podOf({
      ...fields,
      name: fields.name || `${fields.owner?.name}-${suffix}`,
      uid: `sandbox-${suffix}`,
      createdAt: now,
    });
    this.store.put(pod, now);
    this.queue.add(pod.key);
  }

  private wants(daemonSet: Workload, node: Node): boolean {
    const candidate = candidateOfWorkload(daemonSet, this.store);
    return placementOf(candidate, this.store, NODE_FILTERS).judge(node).fits === true;
  }

  private runDaemon(daemonSet: Workload, node: Node, now: number): void {
    const pods = [...(this.store.group(daemonSet.key)?.pods ?? [])];
    if (
      !this.wants(daemonSet, node) ||
      pods.some((pod) => isActive(pod) && (pod.nodeName ?? pod.affinityNode) === node.name)
    )
      return;
    const { namespace, labels, shape, claims } = candidateOfWorkload(daemonSet, this.store);
    const owner = { apiVersion: 'apps/v1', kind: daemonSet.kind, name: daemonSet.name, uid: daemonSet.uid };
    this.create({ namespace, name: '', labels, shape, claims, owner, affinityNode: node.name }, now);
  }

  /** As the scheduler tends to: away from taints that discourage it, then onto the emptiest node. */
  private schedule(pod: Pod, now: number): boolean {
    const { fits } = placementOf(candidateOfPod(pod, this.store), this.store);
    const discouragement = (node: Node) =>
      node.taints.filter((taint) => !firstMatch(pod.shape.tolerations, taint)).length;
    const load = (node: Node) => this.store.usageOf(node.name).pods;
    const [node] = this.store
      .sortedNodes()
      .filter((one) => fits(one) && judgeShape(pod.shape, one).verdict !== null)
      .sort((a, b) => discouragement(a) - discouragement(b) || load(a) - load(b));
    if (!node) return false;
    const running = { phase: 'Running', status: 'Running', ready: true, schedulerMessage: '' } as const;
    this.store.put({ ...pod, ...running, nodeName: node.name, scheduledAt: now }, now);
    const timer = this.store.timerOf(pod);
    if (timer) this.deadlines.set(pod.key, now + timer.seconds * 1000);
    return true;
  }
}
