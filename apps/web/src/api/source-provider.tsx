import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { createRefresher } from './refresher.ts';
import { type Transport, TransportContext } from './transport.ts';

/** Everything inside asks this transport, and follows its changes. */
export function SourceProvider({ transport, children }: { transport: Transport; children: ReactNode }) {
  const client = useQueryClient();
  useEffect(() => {
    const stop = transport.subscribe(createRefresher(client, transport.id));
    return () => {
      stop();
      // Nobody hears of its changes from here on.
      void client.invalidateQueries({ queryKey: [transport.id], refetchType: 'none' });
    };
  }, [client, transport]);
  return <TransportContext value={transport}>{children}</TransportContext>;
}
