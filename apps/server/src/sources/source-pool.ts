import { setTimeout as delay } from 'node:timers/promises';
import { ApiError, type ContextList } from '@taintview/api';
import type { Service, Source } from '@taintview/engine';
import { listSome } from '@taintview/matching';
import type { LiveSource } from '../cluster/index.ts';

const IDLE_MS = 5 * 60_000;
const WARM_UP_MS = 1500;

export interface Served {
  readonly source: Source | LiveSource;
  readonly service: Service;
}

export interface SourcePool {
  readonly contexts: ContextList;
  /** The source chosen at start. It is never dropped. */
  readonly main: Served;
  /** Keeps a context's source open until `use` settles, starting it first if need be. */
  with<Result>(
    context: string | undefined,
    use: (served: Served) => Result | Promise<Result>,
  ): Promise<Result>;
  all(): Served[];
  close(): void;
}

interface PoolOptions {
  readonly main: Source;
  readonly contexts: ContextList;
  readonly connect?: (context: string) => LiveSource;
  readonly serviceOf: (source: Source) => Service;
}

interface Entry extends Served {
  readonly warm: Promise<unknown>;
  users: number;
  idleTimer?: NodeJS.Timeout;
}

export function createSourcePool({
  main: mainSource,
  contexts,
  connect,
  serviceOf,
}: PoolOptions): SourcePool {
  const main = { source: mainSource, service: serviceOf(mainSource) };
  const others = new Map<string, Entry>();

  function start(context: string): Entry {
    if (!connect || !contexts.contexts.some(({ name }) => name === context)) {
      throw unknownContext(context, contexts);
    }
    const source = connect(context);
    // A short wait lets the first request to a small cluster get its answer rather than "not ready".
    const warm = Promise.race([source.loaded, delay(WARM_UP_MS, null, { ref: false })]).catch(() => null);
    const entry = { source, service: serviceOf(source), warm, users: 0 };
    others.set(context, entry);
    return entry;
  }

  function drop(context: string): void {
    others.get(context)?.source.close();
    others.delete(context);
  }

  return {
    contexts,
    main,
    async with(context, use) {
      if (!context || context === contexts.current) return use(main);
      const entry = others.get(context) ?? start(context);
      entry.users += 1;
      clearTimeout(entry.idleTimer);
      try {
        await entry.warm;
        return await use(entry);
      } finally {
        entry.users -= 1;
        if (entry.users === 0) entry.idleTimer = setTimeout(drop, IDLE_MS, context).unref();
      }
    },
    all: () => [main, ...others.values()],
    close() {
      mainSource.close();
      for (const context of others.keys()) drop(context);
    },
  };
}

function unknownContext(context: string, { contexts }: ContextList): ApiError {
  const known =
    contexts.length > 0
      ? `The kubeconfig has ${listSome(contexts.map(({ name }) => name))}.`
      : 'This Taintview was started without a kubeconfig.';
  return new ApiError(404, 'unknown-context', `There is no context named "${context}". ${known}`);
}
