import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { findKubeconfig } from '../../apps/server/src/cluster/index.ts';
import { kubernetesProgram } from '../control-plane/index.ts';

const dir = mkdtempSync(join(tmpdir(), 'taintview-merge-'));
afterAll(() => rmSync(dir, { recursive: true }));

const FILES = {
  'one/config': {
    'current-context': 'home',
    clusters: [{ name: 'shared', cluster: { server: 'https://one.example/' } }],
    users: [{ name: 'me', user: { token: 'one' } }],
    contexts: [{ name: 'home', context: { cluster: 'shared', user: 'me' } }],
  },
  'two/config': {
    'current-context': 'work',
    clusters: [
      {
        name: 'shared',
        cluster: {
          server: 'https://two.example/k8s/c-1',
          'tls-server-name': 'two',
          'certificate-authority': '../two/ca.crt',
        },
      },
    ],
    users: [{ name: 'me', user: { token: 'two', as: 'someone' } }],
    contexts: [
      { name: 'work', context: { cluster: 'shared', user: 'me', namespace: 'team' } },
      { name: 'home', context: { cluster: 'shared', user: 'me', namespace: 'other' } },
    ],
  },
  'context-only': {
    contexts: [{ name: 'work', context: { cluster: 'shared', user: 'me', namespace: 'third' } }],
    users: null,
  },
  'choice-only': { 'current-context': 'work' },
};
for (const [name, content] of Object.entries(FILES)) {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  writeFileSync(join(dir, name), stringify({ apiVersion: 'v1', kind: 'Config', ...content }));
}
writeFileSync(join(dir, 'empty'), '');
writeFileSync(join(dir, 'two/ca.crt'), 'the second authority');

test.each([
  [['one/config', 'two/config']],
  [['two/config', 'one/config']],
  [['missing', 'empty', 'one/config', 'one/config']],
  [['context-only', 'two/config']],
  [['choice-only', 'one/config', 'context-only', 'two/config']],
])('KUBECONFIG=%j merges as it does for kubectl', (names) => {
  const env = { KUBECONFIG: names.map((name) => join(dir, name)).join(delimiter) + delimiter };
  const view = execFileSync(
    kubernetesProgram('1.34.3', 'kubectl'),
    ['config', 'view', '--raw', '-o', 'json'],
    { env },
  );
  const theirs = JSON.parse(view.toString());
  const ours = findKubeconfig({ env });

  expect(ours.current).toBe(theirs['current-context']);
  expect(ours.contexts).toEqual(
    theirs.contexts.map(({ name, context }) => ({ name, cluster: context.cluster })),
  );
  for (const { name, context } of theirs.contexts) {
    const target = ours.target(name);
    const { cluster } = theirs.clusters.find((entry) => entry.name === context.cluster);
    // kubectl shows a path as it is written, and reads it from the folder of the file that names it.
    cluster['certificate-authority'] &&= resolve(dir, 'two', cluster['certificate-authority']);
    expect(target.cluster).toEqual(cluster);
    expect(target.user).toEqual(theirs.users.find((entry) => entry.name === context.user).user);
    expect(target.namespace).toBe(context.namespace ?? 'default');
  }
});
