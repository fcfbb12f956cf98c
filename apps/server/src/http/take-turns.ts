import { setImmediate } from 'node:timers/promises';

/**
 * Returns a wait that lets callers through one to each turn of the event loop. Answering every waiting request
 * in one turn would starve the cluster's watches, which are read a little at each, and all would show old data.
 */
export function createTurns(): () => Promise<void> {
  let last = Promise.resolve();
  return () => {
    last = last.then(() => setImmediate());
    return last;
  };
}
