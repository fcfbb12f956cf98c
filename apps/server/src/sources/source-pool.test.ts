import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { createSourcePool } from './source-pool.ts';

const HOUR = 3_600_000;
const fakeSource = (name) => ({ name, loaded: Promise.resolve(), close: vi.fn() });
const sourceOf = ({ source }) => source;

function makePool() {
  const contexts = { current: 'home', contexts: ['home', 'work'].map((name) => ({ name, cluster: name })) };
  const connect = vi.fn(fakeSource);
  return {
    connect,
    pool: createSourcePool({ main: fakeSource('home'), contexts, connect, serviceOf: () => ({}) }),
  };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

it('connects to another context once, and only when it is asked for', async () => {
  const { pool, connect } = makePool();
  const asked = [undefined, '', 'home', 'work', 'work'].map((context) => pool.with(context, sourceOf));
  expect((await Promise.all(asked)).map(({ name }) => name)).toEqual([
    'home',
    'home',
    'home',
    'work',
    'work',
  ]);
  expect(connect.mock.calls).toEqual([['work']]);
});

it('drops an idle context and connects afresh later, but keeps the main one', async () => {
  const { pool } = makePool();
  const work = await pool.with('work', sourceOf);
  await vi.advanceTimersByTimeAsync(HOUR);
  expect(work.close).toHaveBeenCalledOnce();
  expect(pool.main.source.close).not.toHaveBeenCalled();
  expect(await pool.with('work', sourceOf)).not.toBe(work);
});

it('keeps a context for as long as an event stream holds it', async () => {
  const { pool } = makePool();
  void pool.with('work', () => new Promise(() => {}));
  const work = await pool.with('work', sourceOf);
  await vi.advanceTimersByTimeAsync(HOUR);
  expect(work.close).not.toHaveBeenCalled();
  pool.close();
  expect(work.close).toHaveBeenCalledOnce();
});

it('names the contexts that there are when asked for another', async () => {
  await expect(makePool().pool.with('play', sourceOf)).rejects.toThrow(/"play".*home.*work/);
});
