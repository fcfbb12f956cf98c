import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { followEvents } from './event-stream.ts';

let open: Set<EventTarget>;

beforeEach(() => {
  open = new Set();
  vi.useFakeTimers();
  vi.stubGlobal('window', globalThis);
  vi.stubGlobal('document', Object.assign(new EventTarget(), { hidden: false }));
  vi.stubGlobal(
    'EventSource',
    class extends EventTarget {
      constructor() {
        super();
        open.add(this);
      }
      close = () => open.delete(this);
    },
  );
});

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

function setHidden(hidden) {
  Object.assign(document, { hidden }).dispatchEvent(new Event('visibilitychange'));
}

it('a hidden tab lets go of its stream, and takes one again when it is shown', () => {
  followEvents('/events', () => {});
  setHidden(true);
  expect(open.size).toBe(0);
  setHidden(false);
  expect(open.size).toBe(1);
});

it('a failed stream is reported and opened again, until it is stopped', () => {
  const onChange = vi.fn();
  const stop = followEvents('/events', onChange);
  const fail = () => [...open].map((stream) => stream.dispatchEvent(new Event('error')));
  fail();
  expect(onChange).toHaveBeenCalledOnce();
  vi.runAllTimers();
  expect(open.size).toBe(1);

  fail();
  stop();
  vi.runAllTimers();
  expect(open.size).toBe(0);
});
