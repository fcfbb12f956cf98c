import type { IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import { type ApiClient, keyOf } from '../../control-plane/index.ts';

/** Notes when each pod is deleted, from a watch of its own. `close` throws if that watch broke. */
export async function watchDeletions(api: ApiClient) {
  const deletedAt = new Map<string, number>();
  const list = await api.request<{ metadata: { resourceVersion: string } }>('GET', '/api/v1/pods?limit=1');
  let position = list.metadata.resourceVersion;
  let stream: IncomingMessage | undefined;
  let closed = false;
  let failure: unknown;

  // The API server ends a watch whose reader falls behind for a moment, as in a burst of evictions.
  async function follow(): Promise<void> {
    while (!closed) {
      stream = await api.open('GET', `/api/v1/pods?watch=true&resourceVersion=${position}`);
      for await (const line of createInterface({ input: stream })) {
        const { type, object } = JSON.parse(line);
        if (type === 'ERROR') throw new Error(`The watch of deletions failed: ${object.message}`);
        if (type === 'DELETED') deletedAt.set(keyOf(object), Date.now());
        position = object.metadata.resourceVersion;
      }
    }
  }
  follow().catch((error) => {
    if (!closed) failure = error;
  });

  function close(): void {
    closed = true;
    stream?.destroy();
    if (failure) throw failure;
  }
  return { deletedAt, close };
}
