import { describe, expect, it } from 'vitest';
import { aNode, aTaint } from '../testing.ts';
import { withControllerTaints } from './node-controller.ts';
import { applyNodeEdit, parseNodeEdit } from './node-edit.ts';
import { formatTaint } from './syntax.ts';

const stamped = { ...aTaint('old=1:NoExecute'), timeAdded: '2026-01-01T00:00:00Z' };
const node = aNode('n', [], { taints: [stamped, aTaint('old=1:NoSchedule')] });
const edited = (taints, labels) => applyNodeEdit(node, parseNodeEdit({ taints, labels }).edit);

describe('a node edit', () => {
  it.each([
    [['new:NoSchedule'], ['new:NoSchedule', 'old=1:NoExecute', 'old=1:NoSchedule']],
    [['old=2:NoSchedule'], ['old=2:NoSchedule', 'old=1:NoExecute']],
    [['old=other:NoSchedule-'], ['old=1:NoExecute']],
    [['old-'], []],
  ])('%j gives %j', (taints, expected) => {
    expect(edited(taints).taints.map(formatTaint)).toEqual(expected);
  });

  it('keeps timeAdded on the taints that it leaves', () => {
    expect(edited(['new:NoExecute', 'old=1:NoExecute']).taints).toContainEqual(stamped);
  });

  it('returns the node itself when everything is already so', () => {
    expect(edited(['old=1:NoExecute', 'absent-'], ['absent-'])).toBe(node);
  });

  it('sets and removes labels, whatever their names', () => {
    expect(edited([], ['constructor=x', 'kubernetes.io/hostname-']).labels).toEqual({ constructor: 'x' });
  });

  it.each([
    [{ taints: ['a:NoSchedule', 'b'] }, /^taints\[1\] "b": The effect is missing/],
    [{ taints: ['a=1:NoSchedule', 'a=2:NoSchedule'] }, /one taint for each key and effect/],
    [{ taints: ['a-', 'a:NoSchedule'] }, /both added and removed/],
    [{ taints: [], labels: ['a'] }, /^labels\[0\] "a": Write key=value/],
    [{ taints: [], labels: ['a=1', 'a-'] }, /given twice/],
  ])('%j is refused', (text, message) => {
    expect(parseNodeEdit(text).message).toMatch(message);
  });
});

describe('the node controller', () => {
  const pressure = { type: 'DiskPressure', status: 'True', reason: '', message: '', since: null };

  it('restores its own taints and drops false ones, by key and effect', () => {
    const taints = ['node.kubernetes.io/not-ready:NoExecute', 'node.kubernetes.io/pid-pressure:NoExecute'];
    const settled = withControllerTaints(aNode('n', taints, { unschedulable: true, conditions: [pressure] }));
    expect(settled.taints.map(formatTaint)).toEqual([
      'node.kubernetes.io/pid-pressure:NoExecute',
      'node.kubernetes.io/unschedulable:NoSchedule',
      'node.kubernetes.io/disk-pressure:NoSchedule',
    ]);
  });

  it('is not second-guessed when the input lacks the conditions', () => {
    const unread = aNode('n', ['node.kubernetes.io/disk-pressure:NoSchedule'], { unknown: ['conditions'] });
    expect(withControllerTaints(unread)).toBe(unread);
  });
});
