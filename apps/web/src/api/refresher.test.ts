import { QueryClient, QueryObserver } from '@tanstack/react-query';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { createRefresher } from './refresher.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function setUp() {
  const client = new QueryClient();
  const refresh = createRefresher(client, 'source');
  let revision = 0;
  return {
    /** Returns the revisions that the query's answers held. */
    watch(key, takesMs, meta = {}) {
      const seen = [];
      async function queryFn() {
        const asked = revision;
        await new Promise((resolve) => setTimeout(resolve, takesMs));
        return asked;
      }
      new QueryObserver(client, { queryKey: key, queryFn, meta }).subscribe(({ data }) => {
        if (data !== undefined && data !== seen.at(-1)) seen.push(data);
      });
      return seen;
    },
    async change(times, everyMs) {
      for (let count = 0; count < times; count++) {
        revision++;
        refresh();
        await vi.advanceTimersByTimeAsync(everyMs);
      }
    },
  };
}

it('a slow answer arrives under constant churn, holds up no other, and ends up current', async () => {
  const { watch, change } = setUp();
  const slow = watch(['source', 'slow'], 1000);
  const quick = watch(['source', 'quick'], 10);
  await change(20, 250);
  expect(slow.length).toBeGreaterThanOrEqual(4);
  expect(quick.at(-1)).toBe(20);
  await vi.advanceTimersByTimeAsync(3000);
  expect(slow.at(-1)).toBe(20);
});

it('a change during the first request is not missed', async () => {
  const { watch, change } = setUp();
  const seen = watch(['source', 'matrix'], 500);
  await change(1, 3000);
  expect(seen).toEqual([0, 1]);
});

it('previews and other sources are left alone', async () => {
  const { watch, change } = setUp();
  const preview = watch(['source', 'preview'], 10, { live: false });
  const other = watch(['elsewhere', 'matrix'], 10);
  await change(3, 1000);
  expect([preview, other]).toEqual([[0], [0]]);
});
