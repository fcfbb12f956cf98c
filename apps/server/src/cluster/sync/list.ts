import type { RawObject } from '../resources.ts';
import type { Client } from '../transport/client.ts';

export interface Page {
  readonly metadata: {
    readonly resourceVersion: string;
    readonly continue?: string;
    readonly remainingItemCount?: number;
  };
  readonly items: readonly RawObject[] | null;
}

interface PendingPage {
  readonly start: Promise<string>;
  readonly text: Promise<string>;
}

/** Small enough that parsing one page holds up a browser's request for milliseconds only. */
const PAGE_SIZE = 500;

/** A list's own metadata comes before its items, and so before any bracket. */
const CONTINUE_TOKEN = /^[^[]*"continue":"([\w=-]+)"/;

/** Yields the pages of one consistent list. The cluster prepares each while the one before is being read. */
export async function* listPages(client: Client, path: string, answerWithin: number): AsyncGenerator<Page> {
  function request(token?: string): PendingPage {
    let onChunk: ((chunk: Buffer) => void) | undefined;
    const firstChunk = new Promise<Buffer>((resolve) => {
      onChunk = resolve;
    });
    const text = client.text({ path, query: { limit: PAGE_SIZE, continue: token }, answerWithin }, onChunk);
    const start = Promise.race([firstChunk.then((chunk) => chunk.toString('latin1', 0, 2048)), text]);
    // A page that was asked for early is dropped unread if the one before it fails.
    start.catch(() => {});
    return { start, text };
  }

  let pending: PendingPage | null = request();
  while (pending) {
    const { start, text }: PendingPage = pending;
    const early: string | undefined = CONTINUE_TOKEN.exec(await start)?.[1];
    pending = early ? request(early) : null;
    const page = client.parse<Page>(await text);
    if (page.metadata.continue) pending ??= request(page.metadata.continue);
    yield page;
  }
}
