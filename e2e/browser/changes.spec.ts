import { addNode, buildObject, buildWorkload, type ControlPlane } from '../control-plane/index.ts';
import { addNodes, addPods, expectPlaces, taintsOf } from './cluster-setup.ts';
import { Dashboard } from './dashboard.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const FROZEN = 'This node is frozen until the audit ends';

/** From here on, the cluster refuses edits to the spec of any node named "frozen". */
async function freeze(plane: ControlPlane) {
  const resourceRules = [
    { apiGroups: [''], apiVersions: ['v1'], operations: ['UPDATE'], resources: ['nodes'] },
  ];
  const validations = [
    { expression: "object.metadata.name != 'frozen' || object.spec == oldObject.spec", message: FROZEN },
  ];
  await plane.api.create(
    buildObject('ValidatingAdmissionPolicy', 'freeze', {
      spec: { matchConstraints: { resourceRules }, validations },
    }),
  );
  await plane.api.create(
    buildObject('ValidatingAdmissionPolicyBinding', 'freeze', {
      spec: { policyName: 'freeze', validationActions: ['Deny'] },
    }),
  );
  const tryTaint = () =>
    plane.kubectl('taint', 'node', 'frozen', 'probe:NoSchedule', '--dry-run=server').catch(String);
  await expect.poll(tryTaint, { intervals: [100] }).toContain(FROZEN);
}

test('a bulk change shows a refusal before and after, and undo takes back the rest', async ({
  page,
  plane,
  app,
}) => {
  await addNodes(plane, { frozen: [], node01: [], node02: ['keep=me:NoSchedule'], spare: [] });
  await addPods(plane, { plain: { nodeName: 'spare' } });
  await freeze(plane);
  const ui = await Dashboard.open(page, app);

  for (const node of ['frozen', 'node01', 'node02']) await ui.grid.getByLabel(`Select ${node}`).check();
  await page.getByRole('button', { name: 'Change taints' }).click();
  await ui.panel.getByLabel('Key').fill('team=a:NoSchedule');
  await ui.button('Preview').click();
  await expect(ui.panel.getByRole('alert')).toContainText('The cluster would refuse 1 of 3');
  await expect(ui.panel.getByRole('alert')).toContainText(FROZEN);
  expect(await taintsOf(plane, 'node01')).toEqual([]);

  await ui.button('Apply to the other 2').click();
  await expect(ui.panel.getByRole('alert')).toContainText('Only partly applied: 1 of 3 failed');
  await expect(ui.section('One by one').getByRole('listitem')).toHaveText([
    /frozen Failed.*audit/,
    'node01 Changed',
    'node02 Changed',
  ]);
  expect(await taintsOf(plane, 'node02')).toEqual(['keep=me:NoSchedule', 'team=a:NoSchedule']);
  await expectAccessible(page);

  await ui.button('Undo').click();
  await expect(ui.panel).toContainText('Pods that were deleted do not return');
  await ui.apply();
  expect(await taintsOf(plane, 'node01')).toEqual([]);
  expect(await taintsOf(plane, 'node02')).toEqual(['keep=me:NoSchedule']);
});

test('nodes chosen by label are dedicated to a workload, which moves there', async ({ page, plane, app }) => {
  await addNodes(plane, { general: [] });
  await plane.api.create(buildWorkload('Deployment', 'default/trainer'));
  const ui = await Dashboard.open(page, app);
  await ui.expectCells('trainer', { general: 'Open, 1 pod here' });
  await addNode(plane.api, 'gpu-1', { labels: { pool: 'gpu' } });

  await page.getByRole('button', { name: 'Dedicate nodes' }).click();
  await ui.panel.getByLabel('By label').check();
  await ui.panel.getByLabel('Label selector').fill('pool in (gpu, tpu)');
  await expect(ui.section('Nodes')).toContainText('1 chosen');
  await ui.panel.getByLabel('Purpose').fill('ml');
  await ui.panel.getByRole('checkbox', { name: /trainer/ }).check();
  await expectAccessible(page);
  await ui.button('Preview').click();
  await expect(ui.panel).toContainText('This restarts 1 pod');
  await ui.apply();

  await ui.expectCells('trainer', {
    general: 'Open, but another rule keeps it out',
    'gpu-1': 'Tolerated, 1 pod here',
  });
  expect(await taintsOf(plane, 'gpu-1')).toEqual(['dedicated=ml:NoSchedule']);
  expect((await plane.api.get('Node', 'gpu-1')).metadata.labels).toMatchObject({ dedicated: 'ml' });
});

test('a cordon sets the field, its taint comes back if removed, and history undoes it', async ({
  page,
  plane,
  app,
}) => {
  const cordoned = async () => (await plane.api.get('Node', 'node01')).spec.unschedulable ?? false;
  await addNodes(plane, { node01: [], node02: [] });
  const ui = await Dashboard.open(page, app);
  await ui.header('node01').getByText('node01').click();
  await ui.button('Cordon').click();
  await ui.apply();
  expect(await cordoned()).toBe(true);
  await expect(ui.header('node01')).toContainText('Cordoned');

  await ui.button('Remove node.kubernetes.io/unschedulable:NoSchedule').click();
  await expect(ui.section('Warnings')).toContainText('This will be undone');
  await ui.apply();
  await expect(page.getByText('Your change did not last')).toBeVisible();

  await ui.button(/^Undo: Cordon/).click();
  await ui.apply();
  expect(await cordoned()).toBe(false);
});

test('editing a taint replaces it, and the form names a bad value as it is typed', async ({
  page,
  plane,
  app,
}) => {
  await addNodes(plane, { node01: ['app=web:NoSchedule'] });
  const ui = await Dashboard.open(page, app);
  await ui.header('node01').getByText('node01').click();
  await ui.button('Edit app=web:NoSchedule').click();

  const value = ui.panel.getByLabel('Value');
  await value.fill('two words');
  await expect(value).toHaveAttribute('aria-invalid', 'true');
  await value.fill('cache');
  await ui.panel.getByRole('radio', { name: /PreferNoSchedule/ }).check();
  await ui.button('Preview').click();
  await ui.button('Back').click();
  await expect(value).toHaveValue('cache');
  await ui.button('Preview').click();
  await expect(ui.button('Apply')).toBeEnabled();
  // The second half of a double click on Preview lands on Apply, and must not count.
  await ui.button('Apply').dispatchEvent('click', { detail: 2 });
  await ui.apply();
  expect(await taintsOf(plane, 'node01')).toEqual(['app=cache:PreferNoSchedule']);
});

test('a pod that arrives after the preview stops the change, and the new preview lists it', async ({
  page,
  plane,
  app,
  expectedErrors,
}) => {
  expectedErrors.push(/409/);
  await addNodes(plane, { node01: [] });
  const timed = {
    tolerations: [{ key: 'drain', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 600 }],
  };
  await addPods(plane, { patient: timed });
  const ui = await Dashboard.open(page, app);
  await ui.expectCells('patient', { node01: 'Open, 1 pod here' });
  await ui.previewTaint('node01', 'drain:NoExecute');
  await expect(ui.section('Deleted later')).toContainText('default/patient on node01, after 10 min');
  await ui.panel.getByLabel(/to confirm/).fill('node01');
  await expect(ui.button('Apply')).toBeEnabled();

  await addPods(plane, { latecomer: {} });
  await ui.expectCells('latecomer', { node01: /1 pod here/ });
  await ui.button('Apply').click();
  await expect(ui.panel).toContainText('Nothing was applied');
  await expect(ui.section('Deleted now')).toContainText('default/latecomer');
  await expect(ui.panel.getByLabel(/to confirm/)).toBeEmpty();
  expect(await taintsOf(plane, 'node01')).toEqual([]);

  await ui.panel.getByLabel(/to confirm/).fill('node01');
  await ui.button('Apply').click();
  await expect(ui.section('Pods on a timer')).toContainText(/default\/patient Evicted in about (9|10) min/);
  await ui.button('Done').click();
  await expectPlaces(plane, { latecomer: 'gone', patient: 'node01' });
  await ui.rowHeader('patient').click();
  await expect(ui.panel).toContainText(/It will be evicted in about (9|10) min.*This is an estimate/);
});
