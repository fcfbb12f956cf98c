import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { EVENTS_PATH, endpoints } from '@taintview/api';
import { Random } from '../control-plane/index.ts';
import type { Taintview } from '../server/start-taintview.ts';
import { ask, windowPicker } from './queries.ts';

export const VIEWERS = 20;
/** The web app's own pause between two requests for one answer. */
const PAUSE_MS = 150;

async function openEvents({ url, token }: Taintview, signal: AbortSignal): Promise<IncomingMessage> {
  const request = get(url + EVENTS_PATH, { headers: { authorization: `Bearer ${token}` }, signal });
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  if (response.statusCode !== 200) throw new Error(`The event stream answered ${response.statusCode}.`);
  request.on('error', () => {});
  return response.on('error', () => {});
}

async function refetchOnEvents(events: IncomingMessage, refetch: () => Promise<void>, signal: AbortSignal) {
  let outdated = false;
  events.on('data', () => {
    outdated = true;
  });
  while (!signal.aborted) {
    if (!outdated) await once(events, 'data', { signal }).catch(() => {});
    outdated = false;
    await refetch();
    await sleep(PAUSE_MS);
  }
}

/** Tabs that each show another part of the matrix and ask again as the page does, and one that never reads. */
export async function openViewers(server: Taintview, signal: AbortSignal): Promise<void> {
  const anyWindow = await windowPicker(server, new Random(4));
  (await openEvents(server, signal)).socket.pause();

  async function view(): Promise<void> {
    const events = await openEvents(server, signal);
    const window = anyWindow();
    const requests = [
      () => ask(server, endpoints.cluster.path),
      () => ask(server, `${endpoints.findings.path}?limit=3`),
      () => ask(server, endpoints.matrix.path, window),
    ];
    await Promise.all(requests.map((request) => refetchOnEvents(events, request, signal)));
  }

  await Promise.all(Array.from({ length: VIEWERS }, view));
}
