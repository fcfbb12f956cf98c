import { ApiError } from '@taintview/api';
import { InputSession } from './input-session.ts';
import type { Call, Request, WorkerMessage } from './protocol.ts';

const TICK_MS = 1000;

const send = (message: WorkerMessage): void => self.postMessage(message);

let announcing = false;

/** One change to a sandbox touches many objects, and the page needs to hear of it once. */
function announceChange(): void {
  if (announcing) return;
  announcing = true;
  setTimeout(() => {
    announcing = false;
    send({ type: 'changed' });
  });
}

const session = new InputSession({ now: Date.now, onChange: announceChange });
setInterval(() => session.advance(), TICK_MS);

function perform(request: Request): unknown {
  switch (request.type) {
    case 'add':
      return session.add(request.files);
    case 'remove':
      return session.remove(request.ids);
    case 'route':
      return session.answer(request.name, request.input);
  }
}

self.addEventListener('message', async ({ data: { id, request } }: MessageEvent<Call>) => {
  try {
    send({ type: 'result', id, result: await perform(request) });
  } catch (error) {
    const { status, code, message } =
      error instanceof ApiError ? error : new ApiError(500, 'internal', String(error));
    send({ type: 'error', id, error: { status, code, message } });
  }
});
