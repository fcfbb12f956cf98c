import {
  type ApiClient,
  buildPod,
  buildWorkload,
  type ControlPlane,
  type Fields,
  keyOf,
  markRejected,
  ownedBy,
  type PodOptions,
  type RawObject,
  runningStatus,
} from '../control-plane/index.ts';
import { clonePod } from './clone-pod.ts';
import type { PlannedWorkload } from './fleet-plan.ts';

const TEMPLATE_HASH = '7c9d8f6b54';
/** The characters that Kubernetes uses in generated names. */
const SUFFIX_ALPHABET = 'bcdfghjklmnpqrstvwxz2456789';

/** With the settings that production pods carry, so that a pod is about 5 kB of JSON. */
function templateOf({ name, namespace, requests, scheduling }: PlannedWorkload): PodOptions {
  const container = {
    name: 'app',
    image: `registry.example/${namespace}/${name}:2.14.0`,
    ports: [{ name: 'http', containerPort: 8080 }],
    env: ['LOG_LEVEL', 'DATABASE_URL', 'QUEUE_URL'].map((key) => ({ name: key, value: `${key} of ${name}` })),
    resources: { requests, limits: { memory: '2Gi' } },
    readinessProbe: { httpGet: { path: '/ready', port: 'http' } },
    volumeMounts: [{ name: 'config', mountPath: '/etc/app' }],
  };
  return {
    ...scheduling,
    labels: { app: name, 'app.kubernetes.io/part-of': namespace },
    containers: [container],
    volumes: [{ name: 'config', configMap: { name } }],
  };
}

function statusOf({ kind, nodes: { length }, trouble }: PlannedWorkload): Fields {
  if (kind === 'DaemonSet') {
    return { desiredNumberScheduled: length, currentNumberScheduled: length, numberReady: length };
  }
  return {
    replicas: length + Number(trouble === 'pending'),
    readyReplicas: length,
    availableReplicas: length,
  };
}

/** Creates the workload, and the ReplicaSet of a Deployment. Returns the one that owns the pods. */
async function createOwners(api: ApiClient, workload: PlannedWorkload): Promise<RawObject> {
  const { kind, namespace, name } = workload;
  const status = statusOf(workload);
  const template = { ...templateOf(workload), replicas: Number(status.replicas) };
  const create = async (object: RawObject) =>
    api.patch(object.kind, keyOf(await api.create(object)), { status }, 'status');

  const top = await create(buildWorkload(kind, `${namespace}/${name}`, template));
  if (kind !== 'Deployment') return top;
  const metadata = { ownerReferences: ownedBy(top) };
  return create(
    buildWorkload('ReplicaSet', `${namespace}/${name}-${TEMPLATE_HASH}`, { ...template, metadata }),
  );
}

function podName({ kind, metadata }: RawObject, index: number): string {
  if (kind === 'StatefulSet') return `${metadata.name}-${index}`;
  const base = SUFFIX_ALPHABET.length;
  const digits = [...index.toString(base).padStart(5, '0')];
  return `${metadata.name}-${digits.map((digit) => SUFFIX_ALPHABET[Number.parseInt(digit, base)]).join('')}`;
}

/** The DaemonSet controller pins each pod to its node. */
function pinnedTo(nodeName: string): Fields {
  const nodeSelectorTerms = [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: [nodeName] }] }];
  return {
    affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
  };
}

export async function addWorkload(plane: ControlPlane, workload: PlannedWorkload): Promise<void> {
  const { api } = plane;
  const { kind, namespace, trouble, nodes } = workload;
  const owner = await createOwners(api, workload);
  const template = { ...templateOf(workload), metadata: { ownerReferences: ownedBy(owner) } };
  const createPod = (index: number, spec: PodOptions) =>
    api.create(buildPod(`${namespace}/${podName(owner, index)}`, { ...template, ...spec }));

  const [nodeName = ''] = nodes;
  const first = await createPod(0, { nodeName, ...(kind === 'DaemonSet' && pinnedTo(nodeName)) });
  const status = { ...runningStatus(first), hostIP: '10.0.0.1', podIP: '10.244.0.1' };
  await api.patch('Pod', keyOf(first), { status }, 'status');
  await clonePod(
    plane,
    first,
    nodes.map((nodeName, index) => ({ nodeName, name: podName(owner, index) })).slice(1),
  );

  if (trouble === 'leftover') await markRejected(api, keyOf(await createPod(nodes.length, { nodeName })));
  if (trouble === 'pending') {
    const tooBig = { name: 'app', image: 'registry.example/big:1', resources: { requests: { cpu: '30' } } };
    const pending = await createPod(nodes.length, { containers: [tooBig] });
    const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }];
    await api.patch('Pod', keyOf(pending), { status: { conditions } }, 'status');
  }
}
