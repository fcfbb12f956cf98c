import { expect, it } from 'vitest';
import { ClusterStore } from '../cluster/cluster-store.ts';
import { FULL_COVERAGE } from '../model/object.ts';
import { candidateOfPod } from '../placement/candidate.ts';
import { placementOf } from '../placement/placement.ts';
import { aNode, aPod } from '../testing.ts';

const naming = (...names) => ({
  expressions: [],
  fields: names.map((name) => ({ key: 'metadata.name', operator: 'In', values: [name] })),
});
const anyNode = {
  expressions: [{ key: 'kubernetes.io/hostname', operator: 'Exists', values: [] }],
  fields: [],
};

it.each([
  ['sinks the pod on 1.25 when it comes first', 'v1.25.3', [naming('a', 'b'), anyNode], false],
  ['sinks the pod on 1.25 after a term that names a node', 'v1.25.3', [naming('a'), naming('a', 'b')], false],
  ['is harmless on 1.25 after a term that names none', 'v1.25.3', [anyNode, naming('a', 'b')], true],
  ['is harmless on 1.25 if both are the same node', 'v1.25.3', [naming('a', 'a')], true],
  ['fails alone on 1.34', 'v1.34.3', [naming('a', 'b'), anyNode], true],
])('a term with two node names %s', (_title, version, nodeAffinity, fits) => {
  const node = aNode('a');
  const pod = aPod('new', null, { nodeAffinity });
  const store = new ClusterStore([node, pod], FULL_COVERAGE);
  store.version = version;

  expect(placementOf(candidateOfPod(pod, store), store).fits(node)).toBe(fits);
});
