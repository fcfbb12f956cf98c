import { expect, test } from 'vitest';
import { apiObject, read } from '../testing.ts';

const readOne = (kind, fields) => read(JSON.stringify(apiObject(kind, 'x', fields))).objects[0];
const running = { state: { running: {} } };

test.each([
  ['only a phase', { phase: 'Running' }, 'Running', true],
  ['only a running container', { containerStatuses: [running] }, 'Running', true],
  ['a container that is not ready', { containerStatuses: [{ ...running, ready: false }] }, 'Running', false],
  [
    'a waiting container',
    { phase: 'Running', containerStatuses: [{ state: { waiting: {} } }] },
    'Running',
    false,
  ],
  ['Ready=False', { phase: 'Running', conditions: [{ type: 'Ready', status: 'False' }] }, 'Running', false],
  ['nothing', {}, 'Pending', false],
])('a pod whose status has %s', (_, status, phase, ready) => {
  expect(readOne('Pod', { status })).toMatchObject({ phase, ready });
});

test.each([
  [{}, 'web'],
  [{ controller: false }, undefined],
  [{ uid: '1' }, undefined],
])('an owner reference with %o gives the owner %s', (fields, name) => {
  const ownerReferences = [{ kind: 'ReplicaSet', name: 'web', ...fields }];
  expect(readOne('Pod', { metadata: { ownerReferences } }).owner?.name).toBe(name);
});

test.each([
  [{ conditions: [{ type: 'Ready', status: 'True' }] }, {}, ['allocatable']],
  [{ allocatable: { cpu: '2' } }, { cpu: 2000, pods: 110 }, []],
  [{ allocatable: { pods: '0' } }, { pods: 0 }, []],
])('a node with the status %j has the room %j', (status, allocatable, unknown) => {
  expect(readOne('Node', { status })).toMatchObject({ allocatable, unknown });
});

test('a list of tolerations on its own shows its mistakes', () => {
  const { objects, problems } = read('I tried:', '  tolerations:', '  - key: a', '    value: true');
  expect(objects).toEqual([]);
  expect(problems).toMatchObject([{ line: 4, correction: expect.stringContaining('"true"') }]);
});

test('a quoted piece of a template does not spoil the table beside it', () => {
  const { objects, problems } = read('tolerations:', '  {{- toYaml . }}', '', 'web-0 0/1 Evicted 0 2d');
  expect([objects.length, problems]).toEqual([1, []]);
});
