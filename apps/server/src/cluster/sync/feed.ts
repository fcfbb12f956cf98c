import type { ApiError } from '@taintview/api';
import { pathOf, type Resource } from '../resources.ts';
import type { Client } from '../transport/client.ts';
import { isRefusal } from '../transport/errors.ts';
import { listPages } from './list.ts';
import { isOlder, type Mirror } from './mirror.ts';
import type { Page } from './page.ts';
import { watchOnce } from './watch.ts';

/** `unserved`: this version of Kubernetes has no such resource. */
export type FeedState = 'loading' | 'listed' | 'watching' | 'polling' | 'failing' | 'forbidden' | 'unserved';

/** What is known of one resource: how much of it we may read, and whether our copy is current. */
export class Feed {
  readonly resource: Resource;
  readonly mirror: Mirror;
  state: FeedState = 'loading';
  /** The namespace that is held whole, or null for all. Undefined while none is. */
  scope: string | null | undefined;
  /** The state before any fault. It leaves `loading` when the first list ends, if only in a refusal. */
  lastSound: FeedState = 'loading';
  /** The list has to be read again before it can be watched. */
  outdated = true;
  problem: ApiError | null = null;
  expected: number | null = null;
  heardAt = Date.now();
  restarts = 0;
  lists = 0;
  readonly #client: Client;
  readonly #scopes: readonly (string | null)[];
  readonly #changed: () => void;

  /** `scopes` are the namespaces to try, widest first. */
  constructor(parts: {
    resource: Resource;
    mirror: Mirror;
    client: Client;
    scopes: readonly (string | null)[];
    changed(): void;
  }) {
    this.resource = parts.resource;
    this.mirror = parts.mirror;
    this.#client = parts.client;
    this.#scopes = parts.scopes;
    this.#changed = parts.changed;
  }

  /** Reads the widest scope that the cluster allows. Unless `mayLose`, losing the one held is an error. */
  async list({ answerWithin, mayLose }: { answerWithin: number; mayLose: boolean }): Promise<void> {
    let refused: 'forbidden' | 'unserved' = 'forbidden';
    for (const scope of this.#scopes) {
      try {
        return await this.#listIn(scope, answerWithin);
      } catch (error) {
        if (!isRefusal(error, 403, 404) || (scope === this.scope && !mayLose)) throw error;
        if (error.clusterStatus === 404) refused = 'unserved';
      }
    }
    this.mirror.clear();
    this.scope = undefined;
    this.enter(refused);
  }

  /** Resolves when the cluster ends the watch in good order. */
  async watch(): Promise<void> {
    const { catchUp } = this.#client.timings;
    let caughtUp: NodeJS.Timeout | undefined;
    try {
      await watchOnce(this.#client, this.#path(), this.mirror.position, {
        onOpen: () => {
          caughtUp = setTimeout(() => this.enter('watching'), catchUp);
        },
        onEvents: (events) => {
          const current = this.state !== 'failing';
          if (current) this.heardAt = Date.now();
          this.mirror.apply(events, current ? this.heardAt : undefined);
          if (events.some((event) => event.type !== 'BOOKMARK')) this.#changed();
        },
      });
      this.enter('watching');
    } finally {
      clearTimeout(caughtUp);
    }
  }

  /** A watch from a version that a restored cluster has yet to reach would wait in silence, and look well. */
  async noticeRestore(): Promise<void> {
    const { metadata } = await this.#client.json<Page>({ path: this.#path(), query: { limit: 1 } });
    if (!isOlder(metadata.resourceVersion, this.mirror.position)) return;
    this.mirror.rewind();
    this.outdated = true;
  }

  /** For a feed that fell back on one namespace. */
  async noticeNewRights(): Promise<void> {
    const [widest = null] = this.#scopes;
    if (this.scope === widest) return;
    try {
      await this.#client.json({ path: pathOf(this.resource, widest), query: { limit: 1 } });
      this.outdated = true;
    } catch (error) {
      if (!isRefusal(error, 403)) throw error;
    }
  }

  enter(state: Exclude<FeedState, 'loading' | 'failing'>): void {
    this.heardAt = Date.now();
    this.lastSound = state;
    if (state === this.state) return;
    this.state = state;
    this.problem = null;
    this.#changed();
  }

  fail(problem: ApiError): void {
    this.state = 'failing';
    this.problem = problem;
    this.#changed();
  }

  #path(): string {
    return pathOf(this.resource, this.scope ?? null);
  }

  async #listIn(scope: string | null, answerWithin: number): Promise<void> {
    const pages = listPages(this.#client, pathOf(this.resource, scope), answerWithin);
    await this.mirror.replace(pages, ({ metadata }, count) => {
      const remaining = metadata.continue ? metadata.remainingItemCount : 0;
      this.expected = remaining === undefined ? this.expected : count + remaining;
      this.#changed();
    });
    this.lists += 1;
    this.scope = scope;
    this.outdated = false;
    this.enter(this.state === 'polling' ? 'polling' : 'listed');
    this.#changed();
  }
}
