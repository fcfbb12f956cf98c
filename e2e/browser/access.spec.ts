import { grant } from '../control-plane/index.ts';
import { addNodes, addPods, taintsOf } from './cluster-setup.ts';
import { Dashboard } from './dashboard.ts';
import { expect, test } from './fixtures.ts';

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

test('a tab whose token no longer holds keeps its last state, and says how to sign in', async ({
  page,
  serve,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/, /401/);
  const first = await serve(['--demo']);
  const ui = await Dashboard.open(page, first);
  await expect(ui.header('node01')).toBeVisible();

  await first.stop();
  await serve(['--demo'], { port: first.port });
  await expect(page.getByRole('alert').first()).toContainText('Open the link that Taintview printed');
  await expect(ui.state).toContainText('Stale');
  await expect(ui.header('node01')).toBeVisible();
});

test('read-only mode names its reason, and still previews', async ({ page, plane, serve }) => {
  await addNodes(plane, { node01: [] });
  const ui = await Dashboard.open(page, await serve(['--read-only'], { kubeconfig: plane.kubeconfig }));
  await expect(ui.state).toContainText('Read-only');
  await ui.header('node01').getByText('node01').click();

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
