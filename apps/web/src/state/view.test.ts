import { expect, it } from 'vitest';
import { formatView, parseView } from './view.ts';

it.each([
  { node: '1e3' },
  { namespace: 'true', tainted: true },
  { q: 'a&b=c #%2F+' },
  { context: 'arn:aws:eks:eu-west-1:1:cluster/prod', source: 'pasted' },
  { rows: ['a/Deployment/b', 'a/Job/c'], row: 'a/b', column: 'taint:k=v:NoSchedule' },
])('%o comes back from the URL unchanged', (view) => {
  expect(parseView(formatView(view))).toEqual(view);
});

it('values that mean nothing are dropped', () => {
  expect(formatView(parseView('?mode=sideways&show=&tainted=no&other=1'))).toBe('');
});
