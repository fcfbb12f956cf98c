import type { Finding } from '@taintview/api';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { connect, type Taintview } from '../conformance/connect.ts';
import { type ControlPlane, keyOf, startControlPlane, waitFor } from '../control-plane/index.ts';

/** One control plane for a file's tests, emptied before each, with Taintview watching it. */
export function useDoctor() {
  let plane: ControlPlane;
  let taintview: Taintview;
  beforeAll(async () => {
    plane = await startControlPlane({ scheduler: true, controllers: true, kubelet: true });
    taintview = await connect(plane);
  });
  afterAll(() => {
    taintview?.close();
    return plane?.stop();
  });
  beforeEach(async () => {
    await plane.reset();
    const { nodes, pods } = taintview.store;
    await waitFor('Taintview to see an empty cluster', () => nodes.size + pods.size === 0);
  });

  const findings = async (): Promise<readonly Finding[]> => (await taintview.service.findings({})).findings;
  return {
    get plane() {
      return plane;
    },
    get api() {
      return plane.api;
    },
    get taintview() {
      return taintview;
    },
    findings,
    /** Each finding as `severity code`. */
    verdicts: async () => (await findings()).map(({ severity, code }) => `${severity} ${code}`),
    /** Waits until an app has this many running pods, and gives their keys. */
    running: (app: string, count = 1) =>
      waitFor(`${count} running pods of ${app}`, async () => {
        const selectors = { labelSelector: `app=${app}`, fieldSelector: 'status.phase=Running' };
        const pods = await plane.api.list('Pod', selectors);
        return pods.length === count && pods.map(keyOf);
      }),
  };
}
