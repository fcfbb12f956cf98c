import { aNode, aWorkload } from '@taintview/matching/testing';
import { describe, expect, it } from 'vitest';
import { aService } from '../testing.ts';

const deployment = (spec) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web' },
  spec: {
    template: {
      metadata: { labels: { app: 'web' } },
      spec: { containers: [{ name: 'app', image: 'app' }], ...spec },
    },
  },
});
const WITH_CLAIM = deployment({ volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] });
const CLAIM = { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'data' }, spec: {} };

async function check(objects, manifests, coverage) {
  const files = manifests.map((manifest, index) => ({
    name: `${index}.json`,
    text: JSON.stringify(manifest),
  }));
  return aService(objects, coverage).service.check({ files });
}

describe('checking manifests', () => {
  it('fails a workload that fits nowhere', async () => {
    expect(await check([aNode('a', ['k:NoSchedule'])], [deployment()])).toMatchObject({
      ok: false,
      workloads: [
        {
          kind: 'Deployment',
          namespace: 'default',
          name: 'web',
          nodes: [{ verdict: 'blocked', fits: false }],
        },
      ],
    });
  });

  it('never shows an invalid toleration as green', async () => {
    const result = await check([aNode('a')], [deployment({ tolerations: [{ key: 'k', value: true }] })]);
    expect(result).toMatchObject({
      ok: false,
      workloads: [{ valid: false, nodes: [{ verdict: null, fits: null }] }],
    });
  });

  it('counts a claim as missing only if the manifests do not bring it', async () => {
    expect((await check([aNode('a')], [WITH_CLAIM])).ok).toBe(false);
    const result = await check([aNode('a')], [WITH_CLAIM, CLAIM]);
    expect([result.ok, result.workloads[0].notChecked]).toEqual([
      true,
      expect.arrayContaining(['VolumeBinding']),
    ]);
  });

  it("does not hold the running release's room against the new one", async () => {
    const running = aWorkload('Deployment', 'web', ['a'], { requests: { cpu: 3000 } });
    const manifest = deployment({ containers: [{ name: 'app', resources: { limits: { cpu: '3' } } }] });
    expect((await check([aNode('a'), ...running], [manifest])).ok).toBe(true);
  });

  it('says so when there are no nodes to check against', async () => {
    expect(await check([], [deployment()], {})).toMatchObject({
      ok: true,
      gaps: [{ message: expect.stringMatching(/No nodes/) }],
    });
  });
});
