import { ClusterStore } from '@taintview/matching';
import { aNode, aPod } from '@taintview/matching/testing';
import { expect, test } from 'vitest';
import { detectPlatform } from './detect-platform.ts';

const node = (fields) => aNode('a', [], fields);
const trueNasApp = aPod('web', 'a', {}, { namespace: 'ix-web' });

test.each([
  ['truenas', [aNode('ix-truenas', [], { kubeletVersion: 'v1.26.6+k3s1' })]],
  ['truenas', [trueNasApp]],
  ['truenas', [aPod('web', 'ix-truenas')]],
  ['k3s', [node({ kubeletVersion: 'v1.31.4+k3s1' }), trueNasApp]],
  ['rke2', [node({ kubeletVersion: 'v1.31.4+rke2r1' })]],
  ['talos', [node({ osImage: 'Talos (v1.9.0)' })]],
  ['microk8s', [node({ labels: { 'microk8s.io/cluster': 'true' } })]],
  ['eks', [node({ kubeletVersion: 'v1.31.3-eks-59bf375' })]],
  ['gke', [node({ labels: { 'cloud.google.com/gke-nodepool': 'main' } })]],
  ['aks', [node({ labels: { 'kubernetes.azure.com/cluster': 'main' } })]],
  ['generic', [node({ providerId: 'aws:///eu-west-1a/i-1' })]],
])('recognises %s', (id, objects) => {
  expect(detectPlatform(new ClusterStore(objects)).id).toBe(id);
});
