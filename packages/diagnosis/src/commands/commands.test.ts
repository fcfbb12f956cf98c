import { execFileSync } from 'node:child_process';
import { ClusterStore } from '@taintview/matching';
import { aToleration, aWorkload } from '@taintview/matching/testing';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { PLATFORMS } from '../platform/detect-platform.ts';
import { tolerating } from '../testing.ts';
import { nodeChangeCommands } from './node-commands.ts';
import { commandOn, shellCommand } from './shell.ts';
import { workloadChangeText } from './workload-commands.ts';

const { generic, truenas } = PLATFORMS;

test('a real shell reads each argument back unchanged', () => {
  const words = [
    'plain',
    '',
    'two words',
    "it's",
    '$(echo x)',
    '`echo x`',
    'a\nb',
    '*',
    '~',
    '=ls',
    '"\\;&|<>#!{a,b}',
  ];
  const command = shellCommand({ ...generic, kubectl: "printf '%s\\0'" }, ...words);
  expect(execFileSync('sh', ['-c', command], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(words);
});

test('a name that looks like a flag stays a name', () => {
  expect(commandOn(generic, 'delete pod', ['--all'], ['-n', 'x'])).toBe('kubectl delete pod -n x -- --all');
});

test('additions overwrite, and each removal stands alone', () => {
  const change = {
    nodes: ['a', 'b'],
    taints: ['x-', 'k=v:NoSchedule', 'y:NoExecute-'],
    labels: ['k=v'],
    unschedulable: false,
  };
  expect(nodeChangeCommands(change, truenas)).toEqual([
    'k3s kubectl label nodes a b k=v --overwrite',
    'k3s kubectl taint nodes a b k=v:NoSchedule --overwrite',
    'k3s kubectl taint nodes a b x-',
    'k3s kubectl taint nodes a b y:NoExecute-',
    'k3s kubectl uncordon a b',
  ]);
});

function textFor([workload], edit) {
  const { kind, namespace, name } = workload;
  return workloadChangeText({ kind, namespace, name, ...edit }, new ClusterStore([workload]), generic);
}
const add = { addTolerations: [aToleration('new=true')] };
const NEW = '{"key":"new","operator":"Equal","value":"true"}';

test.each([
  [
    'appends to a list',
    aWorkload('Deployment', 'web', [], tolerating('old')),
    add,
    `--type=json -p '[{"op":"add","path":"/spec/template/spec/tolerations/-","value":${NEW}}]'`,
  ],
  [
    'starts a list',
    aWorkload('CronJob', 'web', []),
    add,
    `--type=merge -p '{"spec":{"jobTemplate":{"spec":{"template":{"spec":{"tolerations":[${NEW}]}}}}}}'`,
  ],
  [
    'keeps the rest when it removes',
    aWorkload('Deployment', 'web', [], tolerating('old', 'new=true')),
    { removeTolerations: [aToleration('old')] },
    `{"tolerations":[${NEW}]}`,
  ],
  [
    'never replaces a list that is unknown',
    aWorkload('Deployment', 'web', [], { unknown: ['tolerations'] }),
    add,
    '--type=json',
  ],
])('a patch %s', (_, workload, edit, expected) => {
  expect(textFor(workload, edit).commands).toEqual([expect.stringContaining(expected)]);
});

test('the YAML holds the whole list, and its values stay text', () => {
  const { yaml } = textFor(aWorkload('Deployment', 'web', [], tolerating('old')), {
    ...add,
    nodeSelector: { on: 'yes' },
  });
  expect(parse(yaml, { version: '1.1' }).spec.template.spec).toEqual({
    tolerations: [{ key: 'old', operator: 'Exists' }, JSON.parse(NEW)],
    nodeSelector: { on: 'yes' },
  });
});

test.each([
  [{ manager: { tool: 'Argo CD', name: 'shop' } }, 'the application shop'],
  [{ manager: { tool: 'Flux', name: '' } }, 'Flux manages'],
  [{ owner: { apiVersion: 'x/v1', kind: 'Prometheus', name: 'main', uid: '' } }, 'the Prometheus main'],
])('a managed workload says where the change belongs', (fields, words) => {
  expect(textFor(aWorkload('StatefulSet', 'web', [], {}, fields), add).caveat).toContain(words);
});

test("k3s's load balancer gets the annotation for its Service", () => {
  const { yaml } = textFor(aWorkload('DaemonSet', 'svclb-web-1', []), add);
  expect(parse(yaml).metadata.annotations).toEqual({ 'svccontroller.k3s.cattle.io/tolerations': `[${NEW}]` });
});
