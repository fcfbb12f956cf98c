import { setTimeout as sleep } from 'node:timers/promises';
import { type ApiClient, ignoreStatus } from './api-client.ts';
import { buildNode, type NodeOptions } from './builders.ts';
import { type Fields, keyOf, type RawContainer, type RawNode, type RawPod } from './objects.ts';

/** Registers a Ready node that has exactly the taints asked for. */
export async function addNode(api: ApiClient, name: string, options?: NodeOptions): Promise<RawNode> {
  const node = buildNode(name, options);
  await api.create(node);
  // Admission has added a not-ready taint.
  return api.patch('Node', name, { spec: { taints: node.spec.taints } });
}

export function runningStatus({ spec }: RawPod): Fields {
  const now = new Date().toISOString();
  const statusOf = ({ name, image }: RawContainer, running: boolean) => ({
    name,
    image,
    imageID: image,
    ready: true,
    started: running,
    restartCount: 0,
    state: running ? { running: { startedAt: now } } : { terminated: { exitCode: 0, reason: 'Completed' } },
  });
  const conditionTypes = ['PodScheduled', 'Initialized', 'ContainersReady', 'Ready'];
  return {
    phase: 'Running',
    startTime: now,
    conditions: conditionTypes.map((type) => ({ type, status: 'True', lastTransitionTime: now })),
    initContainerStatuses: spec.initContainers?.map((init) =>
      statusOf(init, init.restartPolicy === 'Always'),
    ),
    containerStatuses: spec.containers.map((container) => statusOf(container, true)),
  };
}

export async function markRunning(api: ApiClient, key: string): Promise<RawPod> {
  return api.patch('Pod', key, { status: runningStatus(await api.get('Pod', key)) }, 'status');
}

/** Leaves the record of a pod that the kubelet refused to admit. */
export function markRejected(
  api: ApiClient,
  key: string,
  reason = 'TaintToleration',
  message = `Pod was rejected: Predicate ${reason} failed`,
): Promise<RawPod> {
  const cleared = { conditions: null, containerStatuses: null, initContainerStatuses: null };
  return api.patch('Pod', key, { status: { phase: 'Failed', reason, message, ...cleared } }, 'status');
}

async function startBoundPods(api: ApiClient): Promise<void> {
  const pods = await api.list('Pod', { fieldSelector: 'status.phase=Pending,spec.nodeName!=' });
  // A pod with container statuses was put in that state by a test.
  for (const pod of pods.filter(({ status }) => !status?.containerStatuses)) {
    // The version keeps this from undoing a status that a test has set since the list.
    const patch = { metadata: { resourceVersion: pod.metadata.resourceVersion }, status: runningStatus(pod) };
    await api.patch('Pod', keyOf(pod), patch, 'status').catch(ignoreStatus(404, 409));
  }
}

/** Stands in for the kubelets of all nodes, and like them keeps trying while the API server is down. */
export function startKubelet(api: ApiClient): { kill(): Promise<void> } {
  let running = true;
  const loop = (async () => {
    while (running) {
      await startBoundPods(api).catch(() => {});
      await sleep(200);
    }
  })();
  return {
    kill() {
      running = false;
      return loop;
    },
  };
}
