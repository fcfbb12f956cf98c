import { expect, it } from 'vitest';
import { selects } from '../model/label-matching.ts';
import { parseLabelSelector } from './selector-syntax.ts';

it.each([
  ['pool=gpu', true],
  ['pool == gpu, zone!=b', true],
  ['pool in (cpu, gpu),!spot', true],
  ['pool notin (gpu)', false],
  ['cores>4,cores<16', true],
  ['zone', true],
  ['constructor', false],
])('the selector %j matches: %s', (text, matches) => {
  expect(selects(parseLabelSelector(text).selector, { pool: 'gpu', zone: 'a', cores: '08' })).toBe(matches);
});

it.each(['', 'a=b,', 'a=b c', 'a in b', 'a=b=c'])(
  '%j is refused, rather than choosing the wrong nodes',
  (text) => {
    expect(parseLabelSelector(text).ok).toBe(false);
  },
);
