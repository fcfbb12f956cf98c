import type { Query, QueryClient } from '@tanstack/react-query';

const PAUSE_MS = 150;

/**
 * Returns a function that brings a source's answers up to date. A request in flight is never cancelled, or
 * constant churn would starve it; it is asked again once it ends. Each query keeps its own pace, so a slow
 * one holds up no other.
 */
export function createRefresher(client: QueryClient, sourceId: string): () => void {
  const askAgain = new Map<Query, boolean>();

  async function refresh(query: Query) {
    do {
      askAgain.set(query, query.state.fetchStatus === 'fetching');
      await client.invalidateQueries({ predicate: (other) => other === query }, { cancelRefetch: false });
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    } while (askAgain.get(query));
    askAgain.delete(query);
  }

  return () => {
    for (const query of client.getQueryCache().findAll({ queryKey: [sourceId] })) {
      if (query.meta?.live === false) continue;
      if (askAgain.has(query)) askAgain.set(query, true);
      else void refresh(query);
    }
  };
}
