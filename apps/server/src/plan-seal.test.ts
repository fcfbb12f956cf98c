import { expect, it } from 'vitest';
import { createPlanSeal } from './plan-seal.ts';

const PAYLOAD = JSON.stringify({ evicted: Array(5000).fill('shop/Deployment/wéb') });
const plan = createPlanSeal('token').seal(PAYLOAD);

it('opens with the same token, and is far smaller than what it holds', () => {
  expect(createPlanSeal('token').open(plan)).toBe(PAYLOAD);
  expect(plan.length).toBeLessThan(PAYLOAD.length / 50);
});

it.each([
  ['sealed with another token', createPlanSeal('other').seal(PAYLOAD)],
  ['altered', `A${plan}`],
  ['cut short', plan.slice(0, -1)],
  ['lengthened', `${plan}.more`],
  ['empty', ''],
])('does not open a plan that was %s', (_case, given) => {
  expect(createPlanSeal('token').open(given)).toBeNull();
});
