import { expect, onTestFinished, test, vi } from 'vitest';
import { createBatcher } from './batcher.ts';

test('a lone change is not delayed, a burst is gathered, and the end loses nothing', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const delivered = [];
  const batches = createBatcher((items) => delivered.push(items), 100);

  for (const item of [1, 2, 3]) batches.add([item]);
  expect(delivered).toEqual([[1]]);
  vi.advanceTimersByTime(100);
  batches.add([4]);
  batches.end();
  expect(delivered).toEqual([[1], [2, 3], [4]]);
  expect(vi.getTimerCount()).toBe(0);
});
