import { readFileSync } from 'node:fs';
import { FULL_COVERAGE } from '@taintview/matching';
import { expect, test } from 'vitest';
import { answersOf, open } from './answers.ts';

// Written by the first release from the cluster in build-cluster.ts. People keep such files, so never regenerate it.
const text = readFileSync(new URL('fixtures/snapshot-format-1.json', import.meta.url), 'utf8');
const takenAt = Date.parse(JSON.parse(text).metadata.annotations['taintview/taken-at']);

test('a snapshot of format 1 opens with every type of object', () => {
  const { store } = open(text, takenAt);
  expect(store.version).toBe('v1.34.3');
  for (const type of Object.keys(FULL_COVERAGE)) {
    expect([type, store.knows(type), store.objects(type).size > 0]).toEqual([type, true, true]);
  }
});

test('it gives the verdicts and findings that its cluster did', async () => {
  const { pods, findings } = await answersOf(open(text, takenAt), takenAt);
  const summary = ({ status, nodes }) => [
    status,
    ...nodes.toSorted((a, b) => a.name.localeCompare(b.name)).map(({ verdict }) => verdict),
  ];
  // On control, full, gpu and worker.
  const plain = ['blocked', 'blocked', 'evicted', 'open'];
  expect(Object.fromEntries(pods.map(({ key, answer }) => [key, summary(answer)]))).toEqual({
    'default/agent-z7wqn': ['Running', ...plain],
    'default/crashing': ['CrashLoopBackOff', ...plain],
    'default/initializing': ['Init:0/1', ...plain],
    'default/leaving': ['Evicted', ...plain],
    'default/pinned': ['Running', ...plain],
    'default/sandboxed': ['Running', ...plain],
    'default/timed': ['Running', 'tolerated', 'tolerated', 'temporary', 'open'],
    'default/tolerant': ['Running', 'tolerated', 'tolerated', 'tolerated', 'open'],
    'default/waiting': ['Pending', 'blocked', 'blocked', 'blocked', 'open'],
    'shop/db-0': ['TaintToleration', ...plain],
    'shop/web-7c9d6b5f84-kq2vz': ['Running', ...plain],
    'shop/web-7c9d6b5f84-m8xtb': ['TaintToleration', ...plain],
  });
  expect(findings).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ code: 'leftover-replaced', pods: ['shop/web-7c9d6b5f84-m8xtb'] }),
      expect.objectContaining({ code: 'leftover-unreplaced', pods: ['shop/db-0'] }),
      expect.objectContaining({ code: 'unschedulable', pods: ['default/waiting'] }),
      expect.objectContaining({ code: 'near-miss', pods: ['default/waiting'] }),
      expect.objectContaining({ code: 'node-condition', nodes: ['full'] }),
    ]),
  );
});
