import { createInterface } from 'node:readline';
import { type ApiClient, keyOf } from '../../control-plane/index.ts';

/** Notes when each pod is deleted, from a watch of its own. */
export async function watchDeletions(api: ApiClient) {
  const deletedAt = new Map<string, number>();
  const stream = await api.open('GET', '/api/v1/pods?watch=true&resourceVersion=0');
  const lines = createInterface({ input: stream }).on('line', (line) => {
    const { type, object } = JSON.parse(line);
    if (type === 'DELETED') deletedAt.set(keyOf(object), Date.now());
  });
  const close = () => {
    lines.close();
    stream.destroy();
  };
  return { deletedAt, close };
}
