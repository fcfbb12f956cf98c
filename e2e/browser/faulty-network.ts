import { FaultProxy } from '../faults/fault-proxy.ts';
import { test as base } from './fixtures.ts';

/** Adds `network`: a proxy in front of the control plane, with a kubeconfig that goes through it. */
export const test = base.extend<{ network: FaultProxy & { kubeconfig: string } }>({
  network: async ({ plane }, use) => {
    const proxy = new FaultProxy(plane);
    await use(Object.assign(proxy, { kubeconfig: plane.writeKubeconfig({ server: await proxy.listen() }) }));
    proxy.close();
  },
});
