import { ClusterStore, candidateOfWorkload, tolerationOf, withDefaultTolerations } from '@taintview/matching';
import { aNode, aPod, aToleration, aWorkload } from '@taintview/matching/testing';
import { describe, expect, test } from 'vitest';
import { diagnoseManifest } from '../diagnose.ts';
import { findingsOf, NOW, tolerating, verdictsOf } from '../testing.ts';
import { invalidTolerationFinding } from './invalid-toleration.ts';

const ROLE = 'node-role.kubernetes.io';
const UNREACHABLE = 'node.kubernetes.io/unreachable:NoExecute';
const open = aNode('open');
const web = (shape, fields = {}) => aWorkload('Deployment', 'web', ['open'], shape, fields);
const timedFirst = { tolerations: [aToleration('spot:NoExecute', 60), aToleration('spot:NoExecute')] };

describe('a near miss', () => {
  test.each([
    ['gpu=true:NoSchedule', 'gpu=present:NoSchedule', ['value']],
    ['dedicated:NoSchedule', 'dedicated=true:NoSchedule', ['value']],
    ['team=ml:NoSchedule', 'team=ML:NoSchedule', ['value']],
    ['team=ml:NoExecute', 'team=ml:NoSchedule', ['effect']],
    ['team=ml:NoSchedule', 'Team=ml:NoSchedule', ['key']],
    [`${ROLE}/control-plane:NoSchedule`, `${ROLE}/master:NoSchedule`, ['key']],
  ])('is found between %s and %s', (taint, toleration, differs) => {
    expect(findingsOf([open, aNode('a', [taint]), ...web(tolerating(toleration))])).toMatchObject([
      { code: 'near-miss', severity: 'warning', nodes: ['a'], comparisons: [{ differs }] },
    ]);
  });

  test.each([
    [
      'the toleration is for another pool',
      [aNode('a', ['team=a:NoSchedule']), aNode('b', ['team=b:NoSchedule']), ...web(tolerating('team=a'))],
    ],
    [
      'the app does not want that node',
      [
        aNode('a', ['gpu=true:NoSchedule']),
        ...web({ ...tolerating('gpu=yes'), nodeSelector: { 'kubernetes.io/hostname': 'open' } }),
      ],
    ],
    [
      'another toleration matches',
      [
        aNode('a', [`${ROLE}/control-plane:NoSchedule`]),
        ...web(tolerating(`${ROLE}/master`, `${ROLE}/control-plane`)),
      ],
    ],
    [
      'the taint is only a preference',
      [aNode('a', ['gpu=true:PreferNoSchedule']), ...web(tolerating('gpu=yes'))],
    ],
    [
      'the app is scaled to zero',
      [aNode('a', ['gpu=true:NoSchedule']), ...aWorkload('Deployment', 'web', [], tolerating('gpu=yes'))],
    ],
  ])('is not found when %s', (_, objects) => {
    expect(verdictsOf([open, ...objects])).toEqual([]);
  });

  test('is not seen in the default 300 s tolerations', () => {
    const unready = aNode('a', ['node.kubernetes.io/not-ready:NoSchedule']);
    const pod = aPod('web', null, { tolerations: withDefaultTolerations([]) });
    expect(verdictsOf([unready, pod])).toEqual(['problem node-condition', 'problem unschedulable']);
  });

  test('is only noted when a running app may be meant for a pool with no nodes', () => {
    expect(verdictsOf([open, aNode('a', ['team=ml:NoSchedule']), ...web(tolerating('team=batch'))])).toEqual([
      'info near-miss',
    ]);
  });
});

test.each([
  ['a timed toleration comes first', web(timedFirst), ['warning shadowed-toleration']],
  ['the permanent one comes first', web({ tolerations: timedFirst.tolerations.toReversed() }), []],
  [
    'the two are for different taints',
    web({ tolerations: [aToleration('a:NoExecute', 60), aToleration('b')] }),
    [],
  ],
  [
    'their order was lost',
    [aPod('web', 'open', { ...timedFirst, unknown: ['tolerationOrder'] })],
    ['info shadowed-toleration'],
  ],
  ['a Deployment tolerates everything', web(tolerating('')), ['warning tolerates-everything']],
  [
    'a StatefulSet tolerates every NoExecute taint',
    aWorkload('StatefulSet', 'db', ['open'], tolerating(':NoExecute')),
    ['warning tolerates-everything'],
  ],
  ['it tolerates only every NoSchedule taint', web(tolerating(':NoSchedule')), []],
  [
    'it tolerates everything but a dead node',
    web({ tolerations: [aToleration(UNREACHABLE, 300), aToleration('')] }),
    [],
  ],
  ['a DaemonSet tolerates everything', aWorkload('DaemonSet', 'agent', ['open'], tolerating('')), []],
  [
    "a network plug-in's operator does",
    aWorkload('Deployment', 'cilium-operator', ['open'], tolerating('')),
    ['info tolerates-everything'],
  ],
])('when %s', (_, objects, expected) => {
  expect(verdictsOf([open, ...objects])).toEqual(expected);
});

describe('a manifest', () => {
  const location = { file: 'web.yaml', line: 3 };
  function check(shape, nodes, version = '') {
    const cluster = Object.assign(new ClusterStore(nodes), { version });
    const [subject] = web(shape);
    return diagnoseManifest(
      { candidate: candidateOfWorkload(subject, cluster), subject, location },
      cluster,
      { now: NOW },
    );
  }

  test('that fits nowhere is told where, and what to write in it', () => {
    const findings = check(tolerating('gpu=yes:NoSchedule'), [aNode('a', ['gpu=true:NoSchedule'])]);
    expect(findings).toMatchObject([
      { code: 'unschedulable', location },
      { code: 'near-miss', location },
    ]);
    expect(findings[0].fixes[0]).toMatchObject({
      type: 'manual',
      yaml: expect.stringContaining('value: "true"'),
    });
  });

  test('with no nodes known is judged by its tolerations alone', () => {
    expect(check(timedFirst, []).map(({ code }) => code)).toEqual(['shadowed-toleration']);
    expect(check({}, [])).toEqual([]);
  });

  test.each([
    ['v1.34.3', 'problem'],
    ['v1.35.0', 'warning'],
  ])('with Gt on %s is a %s', (version, severity) => {
    const tolerations = [tolerationOf({ key: 'sla', operator: 'Gt', value: '900' })];
    expect(check({ tolerations }, [open], version)).toMatchObject([{ code: 'invalid-toleration', severity }]);
  });

  test.each([
    ['value: "true"', { yaml: 'value: "true"' }],
    [
      'Move the list under spec.template.spec.',
      { yaml: null, detail: 'Move the list under spec.template.spec.' },
    ],
  ])('with a mistake gets the correction %s', (correction, fix) => {
    const subject = { kind: 'Pod', namespace: 'default', name: 'web' };
    expect(
      invalidTolerationFinding({ ...location, subject, message: 'It is wrong', correction }),
    ).toMatchObject({
      severity: 'problem',
      location,
      fixes: [fix],
    });
  });
});
