import { StringDecoder } from 'node:string_decoder';
import type { RawObject } from '../resources.ts';
import type { Client } from '../transport/client.ts';
import { NoAnswer, Refusal } from '../transport/errors.ts';
import { createBatcher } from './batcher.ts';

export interface WatchEvent {
  readonly type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  readonly object: RawObject;
}

interface WatchError {
  readonly type: 'ERROR';
  readonly object: { code: number; message?: string; details?: { retryAfterSeconds?: number } };
}

interface Watcher {
  onOpen(): void;
  onEvents(events: readonly WatchEvent[]): void;
}

/**
 * Follows changes after a resource version, for a few seconds. A healthy watch of a quiet cluster sends
 * nothing, just as a dead one does; only its punctual end tells them apart.
 */
export async function watchOnce(client: Client, path: string, resourceVersion: string, watcher: Watcher) {
  const { answer, watchFor, watchGrace, catchUp } = client.timings;
  const timeoutSeconds = Math.ceil((watchFor / 1000) * (1 - Math.random() * 0.4));
  const query = { watch: true, allowWatchBookmarks: true, resourceVersion, timeoutSeconds };
  const started = performance.now();
  const decoder = new StringDecoder();
  const batches = createBatcher(watcher.onEvents, client.timings.batch);
  let partial = '';

  function onChunk(chunk: Buffer): void {
    const lines = (partial + decoder.write(chunk)).split('\n');
    partial = lines.pop() ?? '';
    const events = lines.filter(Boolean).map((line) => client.parse<WatchEvent | WatchError>(line));
    batches.add(events.filter((event) => event.type !== 'ERROR'));
    const error = events.find((event) => event.type === 'ERROR')?.object;
    if (error) throw new Refusal(error.code, error.message, error.details?.retryAfterSeconds);
  }

  await client
    .stream(
      { path, query, answerWithin: answer, bodyWithin: timeoutSeconds * 1000 + watchGrace },
      { onAccepted: watcher.onOpen, onChunk },
    )
    .finally(batches.end);
  // Renewing a watch that is closed at once would be a storm of requests.
  if (performance.now() - started < catchUp) {
    throw new NoAnswer('cluster-unreachable', `The cluster at ${client.server.origin} ends watches at once.`);
  }
}
