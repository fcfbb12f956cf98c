import { ApiError } from '@taintview/api';
import { createBackoff } from '../transport/backoff.ts';
import type { Client } from '../transport/client.ts';
import { asApiError, isRefusal, NoAnswer } from '../transport/errors.ts';

export const FIELD_MANAGER = 'taintview';

const FIRST_RETRY = 20;
const LAST_RETRY = 1_000;
/** How often to try a cluster that does not answer, when nothing is left in doubt. */
const UNANSWERED_ATTEMPTS = 2;

/** A gateway's 502 and a timeout's 504 say nothing about what the cluster did. */
export const isInDoubt = (error: unknown) => error instanceof NoAnswer || isRefusal(error, 502, 503, 504);

/** Wraps the one request of an attempt that changes something. */
export type Write = <Reply>(request: Promise<Reply>) => Promise<Reply>;

/** Repeats an attempt, which must be safe to repeat, through conflicts, throttling and lost replies. */
export async function persist<Result>(
  client: Client,
  { dryRun }: { dryRun: boolean },
  attempt: (write: Write) => Promise<Result>,
): Promise<Result> {
  const backoff = createBackoff(FIRST_RETRY, LAST_RETRY, client.signal);
  const deadline = performance.now() + client.timings.write;
  let replyLost = false;
  let unanswered = 0;
  const write: Write = (request) =>
    request.catch((error) => {
      replyLost ||= !dryRun && isInDoubt(error);
      throw error;
    });

  for (;;) {
    try {
      return await attempt(write);
    } catch (error) {
      if (isInDoubt(error)) unanswered += 1;
      const passing = isInDoubt(error) || isRefusal(error, 409, 429);
      const giveUp = !passing || client.signal.aborted || performance.now() > deadline;
      if (replyLost && giveUp) throw outcomeUnknown(asApiError(error));
      if (!replyLost && (giveUp || unanswered === UNANSWERED_ATTEMPTS)) throw error;
      await backoff.wait(error);
    }
  }
}

function outcomeUnknown(cause: ApiError): ApiError {
  const message = `The change was sent, but no reply came, so it may or may not have been made. ${cause.message}`;
  return new ApiError(504, 'outcome-unknown', message);
}
