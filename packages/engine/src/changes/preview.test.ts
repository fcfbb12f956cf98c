import { aNode, aPod, aToleration, aWorkload } from '@taintview/matching/testing';
import { describe, expect, it } from 'vitest';
import { aService } from '../testing.ts';

const timed = (seconds) => ({ tolerations: [aToleration(':NoExecute', seconds)] });
const previewOf = (objects, change) =>
  aService([aNode('a'), aNode('b'), ...objects]).service.preview({ nodes: ['a'], taints: [], ...change });

describe('a preview', () => {
  it('says what is missing when a workload is known only by its pods', async () => {
    const [, ...pods] = aWorkload('StatefulSet', 'db', ['a']);
    const workloads = [{ kind: 'StatefulSet', namespace: 'default', name: 'db', nodeSelector: { k: 'v' } }];
    await expect(async () => previewOf(pods, { nodes: [], workloads })).rejects.toThrow(/Only the pods of/);
  });

  it('lists who goes now and who later, and where replacements could go', async () => {
    const preview = await previewOf(
      [
        ...aWorkload('Deployment', 'web', ['a', 'b']),
        aPod('later', 'a', timed(30)),
        aPod('stays', 'a', timed(null)),
        aPod('leaving', 'a', {}, { deletedAt: 1 }),
      ],
      { taints: ['k:NoExecute'] },
    );
    expect(preview.evicted.map(({ pod, afterSeconds }) => [pod, afterSeconds])).toEqual([
      ['default/web-0', 0],
      ['default/later', 30],
    ]);
    expect(preview.replacements).toMatchObject([
      { workload: 'default/Deployment/web', nodes: ['b'], withoutRoom: 0 },
    ]);
    expect(preview.destructive).toBe(true);
  });

  it.each([{ taints: ['k:NoSchedule'] }, { unschedulable: true }])(
    'of %j is harmless, and says who could not come back',
    async (change) => {
      const preview = await previewOf(aWorkload('Deployment', 'web', ['a']), change);
      expect(preview).toMatchObject({
        evicted: [],
        stranded: [{ pod: 'default/web-0' }],
        destructive: false,
      });
    },
  );

  it('names the Pending pods that gain a node, and not those that something else keeps out', async () => {
    const objects = [
      aNode('a', ['k:NoSchedule']),
      aNode('b', ['k:NoSchedule']),
      aPod('small'),
      aPod('huge', null, { requests: { cpu: 9000 } }),
    ];
    expect((await previewOf(objects, { taints: ['k-'] })).unblocked).toEqual(['default/small']);
  });

  it('knows that an uncordon takes the mirrored taint with it', async () => {
    const objects = [
      aNode('a', ['node.kubernetes.io/unschedulable:NoSchedule'], { unschedulable: true }),
      aPod('p'),
    ];
    expect(await previewOf(objects, { unschedulable: false })).toMatchObject({
      unblocked: ['default/p'],
      warnings: [],
    });
  });

  it.each([
    ['at hand', 0],
    ['out of view', 1],
  ])('counts the pod that a label change takes from a DaemonSet that is %s', async (_title, skipped) => {
    const objects = [
      aNode('a', [], { labels: { gpu: 'yes' } }),
      ...aWorkload('DaemonSet', 'driver', ['a'], { nodeSelector: { gpu: 'yes' } }).slice(skipped),
    ];
    expect((await previewOf(objects, { labels: ['gpu-'] })).evicted).toMatchObject([
      { pod: 'default/driver-0', afterSeconds: 0 },
    ]);
  });

  it('gives the time left on a running timer, and says when a change cancels it', async () => {
    const { service, clock, make } = aService([aNode('a'), aPod('p', 'a', timed(60))]);
    await make({ nodes: ['a'], taints: ['one:NoExecute'] });
    clock.now += 20_000;
    const second = await service.preview({ nodes: ['a'], taints: ['two:NoExecute'] });
    expect(second).toMatchObject({ evicted: [{ afterSeconds: 40, timerRunning: true }], destructive: false });
    expect(await service.preview({ nodes: ['a'], taints: ['one-'] })).toMatchObject({
      evicted: [],
      reprieved: ['default/p'],
    });
  });

  it('says calmly that a taint is not there', async () => {
    expect(await previewOf([], { taints: ['k:NoSchedule-'] })).toMatchObject({
      changesNothing: true,
      nodes: [{ note: 'k:NoSchedule is not there, so there is nothing to remove.' }],
    });
  });

  it.each([
    ['taints', { taints: ['k-'] }],
    ['allTaints', { taints: ['k-'] }],
    ['labels', { labels: ['k-'] }],
    ['unschedulable', { unschedulable: false }],
  ])('never says that nothing changes when the input lacks "%s"', async (fact, change) => {
    expect(await previewOf([aNode('a', [], { unknown: [fact] })], change)).toMatchObject({
      changesNothing: false,
      nodes: [{ note: expect.stringMatching(/only part of this node/) }],
    });
  });

  it('says when budgets and other nodes are out of view', async () => {
    const { service } = aService([aNode('a'), ...aWorkload('Deployment', 'web', ['a'])], { pod: 'all' });
    expect(await service.preview({ nodes: ['a'], taints: ['k:NoExecute'] })).toMatchObject({
      notChecked: ['PodDisruptionBudget'],
      warnings: [{ message: expect.stringMatching(/^No node in view/) }],
    });
  });

  it.each([
    [{ nodes: [], taints: ['k-'] }, 400, /^nodes:/],
    [{ taints: [] }, 400, /^taints:/],
    [{ taints: ['k=v'] }, 400, /^taints\[0\]/],
    [{ taints: ['k-'], more: [{ nodes: ['a'], taints: ['j-'] }] }, 400, /^more\[0\]\.nodes/],
    [
      { nodes: [], workloads: [{ kind: 'Job', namespace: 'default', name: 'j' }] },
      400,
      /^workloads\[0\]\.kind/,
    ],
    [{ nodes: ['ghost'], taints: ['k-'] }, 404, /no node "ghost"/],
  ])('refuses %j', async (change, status, message) => {
    await expect(async () => previewOf([], change)).rejects.toMatchObject({
      status,
      message: expect.stringMatching(message),
    });
  });
});
