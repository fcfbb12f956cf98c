import type { ApiError } from '@taintview/api';
import { createBackoff } from '../transport/backoff.ts';
import type { Client } from '../transport/client.ts';
import { asApiError, isRefusal, notKubernetes } from '../transport/errors.ts';

/** The cheapest request there is. Empty if the cluster answers but keeps its version to itself. */
export async function askVersion(client: Client): Promise<string> {
  try {
    const call = { path: '/version', answerWithin: client.timings.answer };
    const reply = await client.json<{ gitVersion?: unknown } | null>(call);
    if (typeof reply?.gitVersion === 'string') return reply.gitVersion;
  } catch (error) {
    if (isRefusal(error, 403)) return '';
    if (!isRefusal(error, 404)) throw error;
  }
  throw notKubernetes(client.server);
}

interface ContactListener {
  onAnswer(version: string): void;
  onFailure(problem: ApiError): void;
}

/** Returns a wait for the cluster to answer. All feeds share it, so a cluster that is down gets one caller. */
export function createContact(client: Client, listener: ContactListener) {
  const { timings, signal } = client;
  let calling: Promise<void> | null = null;

  async function callUntilAnswered(cause?: unknown): Promise<void> {
    const backoff = createBackoff(timings.firstRetry, timings.lastRetry, signal);
    if (cause) await backoff.wait(cause);
    while (!signal.aborted) {
      try {
        return listener.onAnswer(await askVersion(client));
      } catch (error) {
        if (!signal.aborted) listener.onFailure(asApiError(error));
        await backoff.wait(error);
      }
    }
  }

  return (cause?: unknown): Promise<void> => {
    calling ??= callUntilAnswered(cause).finally(() => {
      calling = null;
    });
    return calling;
  };
}
