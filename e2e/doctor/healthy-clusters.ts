import {
  type ApiClient,
  addNode,
  buildObject,
  buildPod,
  buildWorkload,
  keyOf,
  ownedBy,
  waitFor,
} from '../control-plane/index.ts';

const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';
const EVERYTHING = [{ operator: 'Exists' }];
const ADD_ON = [
  { key: 'CriticalAddonsOnly', operator: 'Exists' },
  { key: CONTROL_PLANE, effect: 'NoSchedule' },
  { key: 'node-role.kubernetes.io/master', effect: 'NoSchedule' },
];

/** A Job whose one pod has ended in this phase, with no retry. */
async function addFinishedJob(api: ApiClient, key: string, phase: 'Succeeded' | 'Failed'): Promise<void> {
  const template = { spec: buildPod(key, { restartPolicy: 'Never' }).spec };
  const job = await api.create(buildObject('Job', key, { spec: { template, backoffLimit: 0 } }));
  const selectors = { labelSelector: `job-name=${job.metadata.name}`, fieldSelector: 'status.phase=Running' };
  const pod = await waitFor(`${key} to run`, async () => (await api.list('Pod', selectors))[0]);
  await api.patch('Pod', keyOf(pod), { status: { phase, containerStatuses: null } }, 'status');
}

/** Returns how many pods it comes to have. */
export async function buildKubeadmLike(api: ApiClient): Promise<number> {
  const labels = { [CONTROL_PLANE]: '' };
  const node = await addNode(api, 'control', { labels, taints: [`${CONTROL_PLANE}:NoSchedule`] });
  await addNode(api, 'worker-1');
  await addNode(api, 'worker-2', { unschedulable: true });
  const mirror = { annotations: { 'kubernetes.io/config.mirror': 'hash' }, ownerReferences: ownedBy(node) };
  const objects = [
    buildPod('kube-system/etcd-control', {
      nodeName: 'control',
      metadata: mirror,
      tolerations: [{ operator: 'Exists', effect: 'NoExecute' }],
    }),
    buildWorkload('Deployment', 'kube-system/coredns', { replicas: 2, tolerations: ADD_ON }),
    buildWorkload('Deployment', 'kube-system/cilium-operator', { tolerations: EVERYTHING }),
    buildWorkload('DaemonSet', 'kube-system/kube-proxy', { tolerations: EVERYTHING }),
    buildWorkload('DaemonSet', 'logs'),
    buildWorkload('Deployment', 'web', { replicas: 2 }),
    buildWorkload('Deployment', 'asleep', { replicas: 0, nodeSelector: { pool: 'none' } }),
    buildPod('queued', { schedulingGates: [{ name: 'example.com/quota' }], requests: { cpu: '64' } }),
  ];
  for (const object of objects) await api.create(object);
  await addFinishedJob(api, 'attempt', 'Failed');
  return 13;
}

/** Returns how many pods it comes to have. */
export async function buildK3sLike(api: ApiClient): Promise<number> {
  await addNode(api, 'box', {
    labels: { [CONTROL_PLANE]: 'true' },
    nodeInfo: { kubeletVersion: 'v1.34.3+k3s1' },
  });
  const objects = [
    ...['coredns', 'traefik', 'metrics-server', 'local-path-provisioner'].map((name) =>
      buildWorkload('Deployment', `kube-system/${name}`, { tolerations: ADD_ON }),
    ),
    buildWorkload('DaemonSet', 'kube-system/svclb-traefik', { tolerations: ADD_ON }),
    buildWorkload('StatefulSet', 'db'),
  ];
  for (const object of objects) await api.create(object);
  await addFinishedJob(api, 'kube-system/helm-install-traefik', 'Succeeded');
  return 7;
}
