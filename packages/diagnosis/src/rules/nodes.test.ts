import { aNode, aPod, aWorkload } from '@taintview/matching/testing';
import { expect, test } from 'vitest';
import { findingsOf, minutesAgo, NOW, tolerating, verdictsOf } from '../testing.ts';

const DISK = 'node.kubernetes.io/disk-pressure';
const CILIUM = 'node.cilium.io/agent-not-ready:NoExecute';
const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane:NoSchedule';
const silent = aNode('a', ['node.kubernetes.io/unreachable:NoExecute']);
const stopping = aPod('db', 'a', {}, { deletedAt: minutesAgo(5), status: 'Terminating' });
const written = (minutes) => ({ taintsWrittenAt: minutesAgo(minutes) });
const retiring = (minutes) => `ToBeDeletedByClusterAutoscaler=${minutesAgo(minutes) / 1000}:NoSchedule`;
const gpu = aNode('gpu', ['gpu=yes:NoSchedule']);
const agent = (nodes, shape = {}) => aWorkload('DaemonSet', 'agent', nodes, shape);

test.each([
  ['a node is short of disk', [aNode('a', [`${DISK}:NoSchedule`])], ['problem node-condition']],
  ['a taint only borrows the key of a condition', [aNode('a', [`${DISK}:NoExecute`])], []],
  [
    'a node is cordoned',
    [aNode('a', ['node.kubernetes.io/unschedulable:NoSchedule'], { unschedulable: true })],
    [],
  ],
  ['a start-up taint is an hour old', [aNode('a', [CILIUM], written(60))], ['warning stuck-taint']],
  ['a start-up taint is a minute old', [aNode('a', [CILIUM], written(1))], []],
  ['a new node has a start-up taint', [aNode('a', [CILIUM], { createdAt: NOW })], []],
  ['the autoscaler marked a node two hours ago', [aNode('a', [retiring(120)])], ['warning stuck-taint']],
  ['the autoscaler has just marked a node', [aNode('a', [retiring(2)])], []],
  [
    'a node has long been a candidate for removal',
    [aNode('a', ['DeletionCandidateOfClusterAutoscaler=1:PreferNoSchedule'])],
    [],
  ],
  [
    'a pod is stopping on a silent node',
    [silent, stopping],
    ['problem node-condition', 'problem stuck-terminating'],
  ],
  ['a pod is stopping on a healthy node', [aNode('a'), stopping], []],
  ['someone tainted TrueNAS', [aNode('ix-truenas', ['mine:PreferNoSchedule'])], ['warning breaks-platform']],
  ['TrueNAS is starting', [aNode('ix-truenas', ['ix-svc-start:NoExecute'], written(1))], []],
  ['a taint alone keeps a DaemonSet off', [gpu, ...agent([])], ['warning daemonset-gap']],
  [
    'a DaemonSet skips the control plane',
    [aNode('cp', [CONTROL_PLANE]), ...agent([])],
    ['info daemonset-gap'],
  ],
  ['a DaemonSet does not want the node', [gpu, ...agent([], { nodeSelector: { disk: 'ssd' } })], []],
  ["a DaemonSet's pod was there before the taint", [gpu, ...agent(['gpu'])], []],
  ['a DaemonSet tolerates the taint', [gpu, ...agent([], tolerating('gpu'))], []],
  ['a DaemonSet waits for a starting node', [aNode('a', [CILIUM], written(1)), ...agent([])], []],
])('when %s', (_, objects, expected) => {
  expect(verdictsOf(objects)).toEqual(expected);
});

test('a condition is quoted, and no edit of the taint is offered', () => {
  const conditions = [
    {
      type: 'DiskPressure',
      status: 'True',
      reason: 'KubeletHasDiskPressure',
      message: 'kubelet has disk pressure',
      since: NOW,
    },
  ];
  const [finding] = findingsOf([aNode('a', [`${DISK}:NoSchedule`], { conditions })]);
  expect(finding.evidence[0]).toContain(
    'DiskPressure=True (KubeletHasDiskPressure) since 2026-03-01 12:00 UTC: "kubelet has disk pressure"',
  );
  expect(finding.fixes).toMatchObject([{ type: 'manual', commands: ['kubectl describe node a'] }]);
});

test('a taint of unknown age is not declared stuck, and what should clear it is named', () => {
  const [finding] = findingsOf([aNode('ix-truenas', ['ix-svc-start:NoExecute'])]);
  expect(finding.summary).toContain('is stuck if');
  expect(finding.meaning).toContain('TrueNAS removes it');
});

test('out-of-service comes second, with its danger, and never as a click', () => {
  const { fixes } = findingsOf([silent, stopping])[1];
  expect(fixes.map(({ type }) => type)).toEqual(['manual', 'manual']);
  expect(fixes[1]).toMatchObject({
    title: expect.stringContaining('powered off'),
    caveat: expect.stringContaining('corrupt'),
  });
});

test('no gap is claimed when the pods are not in view', () => {
  expect(verdictsOf([gpu, ...agent([])], { node: 'all', workload: 'all' })).toEqual([]);
});
