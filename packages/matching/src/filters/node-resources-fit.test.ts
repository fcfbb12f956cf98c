import { expect, it } from 'vitest';
import { ClusterStore } from '../cluster/cluster-store.ts';
import { FULL_COVERAGE } from '../model/object.ts';
import { candidateOfPod } from '../placement/candidate.ts';
import { placementOf } from '../placement/placement.ts';
import { aNode, aPod } from '../testing.ts';

it.each([
  ['v1.25.3', { memory: 1 }, ['The pods on the node already request more cpu than it has']],
  ['v1.25.3', { memory: 0 }, []],
  ['v1.28.0', { memory: 1, cpu: 0 }, []],
])(
  'on %s, a node with overcommitted CPU gives a pod that requests %o the reasons %o',
  (version, requests, reasons) => {
    const node = aNode('full');
    const pod = aPod('new', null, { requests });
    const store = new ClusterStore(
      [node, aPod('hog', 'full', { requests: { cpu: 5000 } }), pod],
      FULL_COVERAGE,
    );
    store.version = version;

    const { blockers } = placementOf(candidateOfPod(pod, store), store).judge(node);
    expect(blockers.map(({ reason }) => reason)).toEqual(reasons);
  },
);
