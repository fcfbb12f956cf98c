import { delimiter } from 'node:path';
import { grant, startControlPlane } from '../control-plane/index.ts';
import { addNodes, addPods, taintsOf } from './cluster-setup.ts';
import { Dashboard } from './dashboard.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const LOST_CONNECTION = /net::ERR_/;

test('a taint set with kubectl shows with no reload', async ({ page, plane, app }) => {
  await addNodes(plane, { node01: [] });
  await addPods(plane, { plain: {} });
  const ui = await Dashboard.open(page, app);
  await ui.expectCells('plain', { node01: 'Open, 1 pod here' });
  await expect(ui.state).toHaveText('Live');
  page.on('load', () => {
    throw new Error('The page was reloaded.');
  });

  await plane.kubectl('taint', 'node', 'node01', 'outside=yes:NoSchedule');
  await ui.expectCells('plain', { node01: 'Blocked, 1 pod here' });
  await expect(ui.header('node01')).toContainText('outside=yes');
});

test('the last state stays, marked stale, while Taintview restarts', async ({
  page,
  plane,
  serve,
  expectedErrors,
}) => {
  expectedErrors.push(LOST_CONNECTION, /401/, /503/);
  await addNodes(plane, { node01: [] });
  await addPods(plane, { plain: {} });
  const { kubeconfig } = plane;
  const first = await serve([], { kubeconfig });
  const ui = await Dashboard.open(page, first);
  await ui.expectCells('plain', { node01: 'Open, 1 pod here' });

  await first.stop();
  await expect(ui.state).toHaveText(/^Stale\s*\d+ s$/);
  await ui.expectCells('plain', { node01: 'Open, 1 pod here' });
  await expect(page.getByRole('button', { name: 'Add taint' })).toBeDisabled();
  await expectAccessible(page);

  await plane.kubectl('taint', 'node', 'node01', 'meanwhile:NoSchedule');
  const second = await serve([], { kubeconfig, port: first.port, token: first.token });
  await expect(ui.state).toHaveText('Live');
  await ui.expectCells('plain', { node01: 'Blocked, 1 pod here' });

  await second.stop();
  await serve([], { kubeconfig, port: first.port });
  await expect(page.getByRole('alert').first()).toContainText('Open the link that Taintview printed');
});

test('read-only mode names its reason, and still previews', async ({ page, plane, serve }) => {
  await addNodes(plane, { node01: [] });
  const ui = await Dashboard.open(
    page,
    await serve(['--read-only', '--base-path', '/tools/taints'], { kubeconfig: plane.kubeconfig }),
  );
  await expect(ui.state).toContainText('Read-only');
  await ui.header('node01').getByText('node01').click();
  await page.reload();
  await expect(ui.button('Add taint')).toBeDisabled();
  await expect(ui.button('Add taint')).toHaveAccessibleDescription(/--read-only/);

  await ui.button('Preview a change without applying it').click();
  await ui.panel.getByLabel('Key').fill('a=b:NoSchedule');
  await ui.button('Preview').click();
  await expect(ui.section('The same with kubectl')).toContainText('kubectl taint');
  await expect(ui.button('Apply')).toBeDisabled();
  expect(await taintsOf(plane, 'node01')).toEqual([]);
});

test('a user who may only read is told which permission is missing, and what is out of sight', async ({
  page,
  plane,
  serve,
}) => {
  await addNodes(plane, { node01: [] });
  await grant(plane.api, 'viewer', [{ verbs: ['get', 'list', 'watch'], resources: ['nodes', 'pods'] }]);
  await expect.poll(() => plane.user('viewer').api.list('Node').catch(String)).toHaveLength(1);
  await Dashboard.open(page, await serve([], { kubeconfig: plane.user('viewer').kubeconfig }));

  await expect(page.getByRole('button', { name: 'Add taint' })).toHaveAccessibleDescription(/patch.*nodes/);
  await page.getByRole('button', { name: /See what is missing/ }).click();
  await expect(page.getByRole('dialog', { name: 'What is missing' })).toContainText(/volume/i);
});

test('each tab keeps its own context, and a lost cluster is marked stale', async ({
  page,
  context,
  plane,
  serve,
}) => {
  const staging = await startControlPlane({ context: 'staging' });
  try {
    await addNodes(plane, { 'main-node': [] });
    await addNodes(staging, { 'staging-node': [] });
    const app = await serve([], { kubeconfig: [plane.kubeconfig, staging.kubeconfig].join(delimiter) });
    const other = await Dashboard.open(await context.newPage(), app);
    const ui = await Dashboard.open(page, app);

    await page.getByLabel('Context').selectOption('staging');
    await expect(page).toHaveURL(/context=staging/);
    await ui.previewTaint('staging-node', 'only=here:NoSchedule');
    await ui.apply();
    expect(await taintsOf(staging, 'staging-node')).toEqual(['only=here:NoSchedule']);
    await expect(other.header('main-node')).toBeVisible();
    await other.page.close();

    await staging.killApiServer();
    await expect(ui.state).toContainText('Stale');
    await expect(ui.header('staging-node')).toBeVisible();
  } finally {
    await staging.stop();
  }
});
