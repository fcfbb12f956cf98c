import { createService, PLAIN_SEAL } from '@taintview/engine';
import { createLiveSource, findKubeconfig } from '../../apps/server/src/cluster/index.ts';
import type { ControlPlane } from '../control-plane/index.ts';

const log = { info() {}, warn() {} };

/** Taintview as the server runs it, without the HTTP: the live source and the service on top of it. */
export async function connect(plane: ControlPlane) {
  const kubeconfig = findKubeconfig({ kubeconfig: plane.kubeconfig, env: {} });
  if (!kubeconfig) throw new Error(`${plane.kubeconfig} was not found.`);
  const source = createLiveSource(kubeconfig, { log });
  await source.loaded;
  const service = createService(source, { now: Date.now, readOnly: false, seal: PLAIN_SEAL });
  return { service, store: source.store, close: () => source.close() };
}

export type Taintview = Awaited<ReturnType<typeof connect>>;
