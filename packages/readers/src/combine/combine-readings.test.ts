import { expect, test } from 'vitest';
import { gapsOf } from '../gaps.ts';
import { apiObject, read } from '../testing.ts';
import { combineReadings } from './combine-readings.ts';

const podTable = read('NAME READY STATUS RESTARTS AGE', 'db-1 0/1 Evicted 0 1d', 'db-2 1/1 Running 0 1d');
const described = read(
  'Name: db-1',
  'Namespace: shop',
  'Node: a/10.0.0.1',
  'Controlled By: Cluster/db',
  'Node-Selectors: <none>',
  'Tolerations: k op=Exists',
);
const nodeTable = (...names) =>
  read('NAME STATUS ROLES AGE VERSION', ...names.map((name) => `${name} Ready <none> 1d v1.30.1`));
const grepped = read('Taints: k:NoSchedule');
const dump = (...items) => read(JSON.stringify({ kind: 'List', items }));

test.each([
  ['first', [podTable, described]],
  ['last', [described, podTable]],
])('a table given %s and a description fill in each other', (_, readings) => {
  const { objects, coverage } = combineReadings(readings);
  const owner = { kind: 'Cluster', name: 'db' };
  expect(objects).toMatchObject([
    {
      key: 'shop/db-1',
      status: 'Evicted',
      nodeName: 'a',
      owner,
      shape: { tolerations: [{ key: 'k' }] },
      unknown: expect.not.arrayContaining(['owner', 'siblings']),
    },
    { key: 'shop/db-2', owner, unknown: expect.arrayContaining(['owner']) },
  ]);
  expect(coverage).toEqual({ pod: ['shop'] });
});

test('a full record wins over a later table, and the later of two full ones wins', () => {
  const node = (key) =>
    dump(
      apiObject('Node', 'a', {
        spec: { taints: [{ key, effect: 'NoExecute' }] },
        status: { allocatable: { pods: '9' } },
      }),
    );
  const { objects } = combineReadings([node('old'), node('new'), nodeTable('a')]);
  expect(objects).toMatchObject([{ taints: [{ key: 'new' }], unknown: [] }]);
});

test('taints with no name go to the only node', () => {
  const { objects } = combineReadings([grepped, nodeTable('a')]);
  expect(objects).toMatchObject([
    { name: 'a', taints: [{ key: 'k' }], unknown: expect.arrayContaining(['allTaints']) },
  ]);
  expect(objects[0].unknown).not.toContain('taints');
});

test('taints with no name are set aside where there are several nodes', () => {
  const { objects, skipped } = combineReadings([grepped, nodeTable('a', 'b')]);
  expect(objects.map(({ name }) => name)).toEqual(['a', 'b']);
  expect(skipped).toEqual([expect.stringContaining('no node name')]);
});

test('the gaps name what is missing, with the command as the user types it', () => {
  expect(gapsOf(combineReadings([podTable, nodeTable('a')]), 'k3s kubectl')).toEqual([
    { message: 'The taints of 1 node are not in the input.', command: 'k3s kubectl get nodes -o json' },
    {
      message: expect.stringMatching(/tolerations of 2 pods.*inferred from names.*every namespace/),
      command: 'k3s kubectl get pods -A -o json',
    },
  ]);
});

test('a full dump has no gaps', () => {
  const pods = ['one', 'two'].map((namespace) =>
    apiObject('Pod', 'p', { metadata: { namespace }, spec: {} }),
  );
  expect(
    gapsOf(dump(apiObject('Node', 'a', { status: { allocatable: { pods: '9' } } }), ...pods), 'kubectl'),
  ).toEqual([]);
});
