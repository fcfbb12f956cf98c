import { aNode, aTaint } from '@taintview/matching/testing';
import { expect, test } from 'vitest';
import { PLATFORMS } from '../platform/detect-platform.ts';
import { explainTaint } from './explain-taint.ts';

const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';

test.each([
  ['node.kubernetes.io/disk-pressure:NoSchedule', 'generic', 'yes', 'Free space'],
  ['node.kubernetes.io/disk-pressure:NoExecute', 'generic', 'no', 'Ask whoever set it'],
  ['node.kubernetes.io/not-ready:NoExecute', 'generic', 'yes', 'CNI'],
  ['node.kubernetes.io/unschedulable:NoSchedule', 'generic', 'yes', 'Uncordon'],
  [`${CONTROL_PLANE}:NoSchedule`, 'talos', 'yes', 'allowSchedulingOnControlPlanes'],
  [`${CONTROL_PLANE}:NoSchedule`, 'generic', 'unknown', 'Add worker nodes'],
  ['CriticalAddonsOnly=true:NoExecute', 'k3s', 'sometimes', 'configuration'],
  ['CriticalAddonsOnly=true:NoSchedule', 'aks', 'refused', 'user node pool'],
  ['kubernetes.azure.com/scalesetpriority=spot:NoSchedule', 'aks', 'refused', 'regular pool'],
  ['ix-svc-stop:NoExecute', 'truenas', 'sometimes', 'start-up of Apps'],
  ['efs.csi.aws.com/agent-not-ready:NoExecute', 'eks', 'sometimes', 'EFS CSI driver'],
  ['startup-taint.cluster-autoscaler.kubernetes.io/x:NoSchedule', 'gke', 'unknown', 'agent'],
])('%s on %s comes back: %s', (taint, platform, comesBack, fix) => {
  expect(explainTaint(aTaint(taint), null, PLATFORMS[platform])).toMatchObject({
    known: true,
    comesBack,
    realFix: expect.stringContaining(fix),
  });
});

test.each(['mine', 'constructor'])('the key %s has an unknown owner, and is never called safe', (key) => {
  const info = explainTaint(aTaint(`${key}:NoSchedule`), null, PLATFORMS.generic);
  expect(info).toMatchObject({ known: false, setBy: 'Owner unknown', comesBack: 'unknown' });
  expect(JSON.stringify(info)).not.toMatch(/safe/i);
});

test('Talos puts back the keys that it lists, on a control-plane node', () => {
  const node = aNode('a', [], {
    labels: { [CONTROL_PLANE]: '' },
    annotations: { 'talos.dev/owned-taints': '["mine"]' },
  });
  const returns = (key) => explainTaint(aTaint(`${key}:NoSchedule`), node, PLATFORMS.talos).comesBack;
  expect([returns('mine'), returns('min')]).toEqual(['yes', 'unknown']);
});
