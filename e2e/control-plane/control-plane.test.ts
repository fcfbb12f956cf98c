import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  addNode,
  buildPod,
  buildWorkload,
  type ControlPlane,
  grant,
  markRejected,
  startControlPlane,
  waitFor,
} from './index.ts';

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane({
    scheduler: true,
    controllers: true,
    kubelet: true,
    users: ['reader'],
  });
});
afterAll(() => plane?.stop());

test('a Deployment comes to run on the one node that takes it, and a reset removes everything', async () => {
  await addNode(plane.api, 'open');
  await addNode(plane.api, 'closed', { taints: ['reserved=yes:NoSchedule'] });
  await plane.api.create(buildWorkload('Deployment', 'web', { replicas: 2 }));
  const running = () => plane.api.list('Pod', { fieldSelector: 'status.phase=Running,spec.nodeName=open' });
  await waitFor('two running pods', async () => (await running()).length === 2);

  await plane.api.create(buildPod('refused', { nodeName: 'open' }));
  await markRejected(plane.api, 'refused');
  expect(await plane.kubectl('get', 'pod', 'refused')).toContain('TaintToleration');

  await plane.reset();
  expect(await plane.kubectl('get', 'nodes,pods,deployments', '-A')).toBe('');
});

test('an extra user has only the rights granted', async () => {
  const { api } = plane.user('reader');
  await grant(plane.api, 'reader', [{ verbs: ['list'], resources: ['pods'] }], 'default');
  await waitFor('the right to list pods', () => api.list('Pod', { namespace: 'default' }).catch(() => false));
  await expect(api.list('Node')).rejects.toMatchObject({ status: 403 });
});

test('the API server comes back at the same address with its data', async () => {
  await addNode(plane.api, 'survivor');
  await plane.killApiServer();
  await expect(plane.api.list('Node')).rejects.toThrow();
  await plane.startApiServer();
  expect(await plane.kubectl('get', 'nodes', '-o', 'name')).toBe('node/survivor\n');
});
