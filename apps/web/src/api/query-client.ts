import { QueryClient } from '@tanstack/react-query';

/** Change events decide when an answer is old, and drive retries. Loopback works with no network. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Number.POSITIVE_INFINITY, gcTime: 20_000, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});
