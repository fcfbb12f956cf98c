import { aPod } from '@taintview/matching/testing';
import { expect, test } from 'vitest';
import { PLATFORMS } from '../platform/detect-platform.ts';
import { aDeadPod } from '../testing.ts';
import { describeState } from './describe-state.ts';

const DESCRIBE = 'kubectl describe pod web -n default';
const troubled = (reason, lastReason = '') =>
  aPod('web', 'a', {}, { ready: false, trouble: { container: 'app', reason, lastReason } });

test.each([
  ['running and ready', aPod('web', 'a'), 'fine', null],
  [
    'nothing to do with taints',
    troubled('CrashLoopBackOff'),
    'trouble',
    'kubectl logs web -n default -c app --previous',
  ],
  ['too much memory', troubled('CrashLoopBackOff', 'OOMKilled'), 'trouble', DESCRIBE],
  [
    'cannot be downloaded',
    aPod('web', 'a', {}, { ready: false, status: 'Init:ImagePullBackOff' }),
    'trouble',
    DESCRIBE,
  ],
  ['only a record', aDeadPod('web', { reason: 'OutOfcpu', status: 'Error' }), 'trouble', DESCRIBE],
  [
    'found no machine',
    aPod('web', null, {}, { schedulerMessage: '0/1 nodes are available' }),
    'trouble',
    DESCRIBE,
  ],
  ['held back on purpose', aPod('web', null, { schedulingGates: ['quota'] }), 'waiting', DESCRIBE],
  [
    'NoExecute taint',
    aPod('web', 'a', {}, { deletedAt: 1, disruption: 'DeletionByTaintManager' }),
    'waiting',
    DESCRIBE,
  ],
  ['has finished', aPod('web', 'a', {}, { phase: 'Succeeded', ready: false }), 'fine', null],
])('says "%s"', (words, pod, tone, command) => {
  expect(describeState(pod, PLATFORMS.generic)).toEqual({
    tone,
    text: expect.stringContaining(words),
    command,
  });
});
