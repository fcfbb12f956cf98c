import { Writable } from 'node:stream';
import { EVENTS_PATH } from '@taintview/api';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { streamChanges } from './events.ts';
import { startTestServer, TOKEN } from './test-server.ts';

function watch({ stalled = false } = {}) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const listeners = new Set();
  const store = { revision: 0 };
  const subscribe = (listener) => listeners.add(listener) && (() => listeners.delete(listener));
  const held = [];
  let text = '';
  const reader = new Writable({
    highWaterMark: 20,
    write(chunk, _encoding, done) {
      text += chunk;
      if (stalled) held.push(done);
      else done();
    },
  });
  const ended = streamChanges({ store, subscribe }, reader, new AbortController().signal);
  return {
    reader,
    listeners,
    ended,
    text: () => text,
    revisions: () => [...text.matchAll(/"revision":(\d+)/g)].map(([, revision]) => Number(revision)),
    async changeEvery(ms, times) {
      for (let count = 0; count < times; count++) {
        store.revision += 1;
        for (const listener of listeners) listener();
        await vi.advanceTimersByTimeAsync(ms);
      }
    },
    catchUp() {
      stalled = false;
      for (const done of held) done();
    },
  };
}

describe('the event stream', () => {
  it('sends four events a second at most, and the last change is never left out', async () => {
    const stream = watch();
    await stream.changeEvery(10, 90);
    await vi.advanceTimersByTimeAsync(1000);
    expect(stream.revisions()).toEqual([0, 25, 50, 75, 90]);
  });

  it('tells of a change after a quiet time at once', async () => {
    const stream = watch();
    await vi.advanceTimersByTimeAsync(1000);
    await stream.changeEvery(0, 1);
    expect(stream.revisions()).toEqual([0, 1]);
  });

  it('keeps a quiet connection alive', async () => {
    const stream = watch();
    await vi.advanceTimersByTimeAsync(15_000);
    expect(stream.text()).toMatch(/: heartbeat\n\n$/);
  });

  it('queues nothing for a stalled reader, and gives it the latest when it returns', async () => {
    const stream = watch({ stalled: true });
    const queued = stream.reader.writableLength;
    await stream.changeEvery(500, 100);
    expect(stream.reader.writableLength).toBe(queued);
    stream.catchUp();
    await vi.advanceTimersByTimeAsync(1000);
    expect(stream.revisions()).toEqual([0, 100]);
  });

  it('leaves no listener or timer behind', async () => {
    const stream = watch();
    stream.reader.destroy();
    await stream.ended;
    expect([stream.listeners.size, vi.getTimerCount()]).toEqual([0, 0]);
  });

  it('is sent uncompressed, and ends cleanly when the server stops', async () => {
    const { url, stop } = await startTestServer();
    const reply = await fetch(url + EVENTS_PATH, { headers: { Authorization: `Bearer ${TOKEN}` } });
    expect(reply.headers.get('content-encoding')).toBeNull();
    await stop();
    expect(await reply.text()).toMatch(/^retry: 1000\nevent: change\ndata: /);
  });
});
