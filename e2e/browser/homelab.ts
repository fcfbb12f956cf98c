import {
  addNamespace,
  addNode,
  buildWorkload,
  type ControlPlane,
  keyOf,
  markRejected,
  waitFor,
} from '../control-plane/index.ts';

export async function podKeys({ api }: ControlPlane, phase?: string): Promise<string[]> {
  const pods = await api.list('Pod', phase ? { fieldSelector: `status.phase=${phase}` } : {});
  return pods.map(keyOf).sort();
}

/** A TrueNAS box after a reboot: the kubelet refused each app's pod, and its Deployment made a new one. */
export async function rebootTrueNas(plane: ControlPlane, apps: readonly string[]) {
  const allRunning = async () => {
    const running = await podKeys(plane, 'Running');
    return running.length === apps.length && running;
  };
  await addNode(plane.api, 'ix-truenas', { nodeInfo: { kubeletVersion: 'v1.26.6+k3s1' } });
  for (const app of apps) {
    await addNamespace(plane.api, `ix-${app}`);
    await plane.api.create(buildWorkload('Deployment', `ix-${app}/${app}`));
  }
  const dead = await waitFor('the apps to run', allRunning);
  for (const pod of dead) await markRejected(plane.api, pod);
  return { dead, running: await waitFor('their replacements to run', allRunning) };
}
