import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tolerationOf } from '../model/builders.ts';
import { EFFECTS } from '../model/taint.ts';
import { aToleration } from '../testing.ts';
import { formatTaint, formatToleration, parseTaintEdit } from './syntax.ts';
import { validateToleration } from './validation.ts';

describe("kubectl's taint syntax", () => {
  it.each([
    ['k=v:NoExecute', { action: 'add', taint: { key: 'k', value: 'v', effect: 'NoExecute' } }],
    ['k:NoSchedule', { action: 'add', taint: { key: 'k', value: '', effect: 'NoSchedule' } }],
    [' a.io/k=:NoSchedule\n', { action: 'add', taint: { key: 'a.io/k', value: '', effect: 'NoSchedule' } }],
    ['k:NoSchedule-', { action: 'remove', key: 'k', effect: 'NoSchedule' }],
    ['k=ignored:NoSchedule-', { action: 'remove', key: 'k', effect: 'NoSchedule' }],
    ['k-', { action: 'remove', key: 'k', effect: null }],
  ])('reads %j', (text, edit) => {
    expect(parseTaintEdit(text)).toEqual({ ok: true, edit });
  });

  it.each([
    ['k', /effect is missing/],
    ['k=v', /effect is missing/],
    ['k=v-', /key- or key:Effect-/],
    ['k:-', /effect must be/],
    ['k:noschedule', /case-sensitive: write NoSchedule/],
    [':NoSchedule', /key is empty/],
    ['-', /key is empty/],
    ['k=a=b:NoSchedule', /at most one/],
    ['k:a:NoSchedule', /at most one/],
    ['Example.com/k:NoSchedule', /lower-case DNS name/],
    ['a/b/c:NoSchedule', /only one/],
    ['a.io/:NoSchedule', /after "\/"/],
    ['k=-1:NoSchedule', /value may hold only/],
    ['k=a b:NoSchedule', /value may hold only/],
    [`${'k'.repeat(64)}:NoSchedule`, /limit is 63/],
    [`${'a'.repeat(254)}/k:NoSchedule`, /253/],
  ])('refuses %j and says why', (text, message) => {
    expect(parseTaintEdit(text)).toEqual({ ok: false, message: expect.stringMatching(message) });
  });

  it('reads back every taint that it writes', () => {
    const name = fc.stringMatching(/^[A-Za-z0-9]([-\w.]{0,20}[A-Za-z0-9])?$/);
    const taints = fc.record({
      key: name,
      value: fc.oneof(fc.constant(''), name),
      effect: fc.constantFrom(...EFFECTS),
    });
    fc.assert(
      fc.property(taints, (taint) => {
        expect(parseTaintEdit(formatTaint(taint))).toEqual({ ok: true, edit: { action: 'add', taint } });
      }),
      { seed: 1 },
    );
  });
});

describe('tolerations', () => {
  it.each([
    [aToleration('k=v:NoSchedule'), 'k=v:NoSchedule'],
    [aToleration('k:NoExecute', 300), 'k:NoExecute op=Exists for 300s'],
    [aToleration(''), 'op=Exists'],
  ])('are written as kubectl describe does', (toleration, text) => {
    expect(formatToleration(toleration)).toBe(text);
  });

  it.each([
    ['no key with Exists', { operator: 'Exists' }, []],
    ['no operator', { key: 'k', value: 'v' }, []],
    ['negative seconds', { key: 'k', effect: 'NoExecute', seconds: -5 }, []],
    ['a negative Gt limit', { key: 'k', operator: 'Gt', value: '-5' }, []],
    ['no key with Equal', { operator: 'Equal' }, ['operator']],
    ['a lower-case operator', { key: 'k', operator: 'exists' }, ['operator']],
    ['Exists with a value', { key: 'k', operator: 'Exists', value: 'v' }, ['value']],
    ['Gt with leading zeros', { key: 'k', operator: 'Gt', value: '05' }, ['value']],
    ['seconds with no effect', { key: 'k', seconds: 5 }, ['tolerationSeconds']],
    ['a bad key and effect', { key: '*', effect: 'All' }, ['key', 'effect']],
  ])('with %s are judged as the API server does', (_title, fields, wrong) => {
    expect(validateToleration(tolerationOf(fields)).map(({ field }) => field)).toEqual(wrong);
  });
});
