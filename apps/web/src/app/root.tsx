import { Outlet } from '@tanstack/react-router';
import { useMemo } from 'react';
import { createHttpTransport } from '../api/http-transport.ts';
import { SourceProvider } from '../api/source-provider.tsx';
import { ChangeFlowProvider } from '../state/change-flow.tsx';
import { useView } from '../state/use-view.ts';
import { PageGuard, pastedTransport, ShellExtras } from './slots.tsx';

export function Root() {
  const { context, source } = useView();
  const server = useMemo(() => createHttpTransport(context), [context]);
  const transport = (source === 'pasted' && pastedTransport) || server;
  return (
    <SourceProvider transport={transport}>
      <ChangeFlowProvider key={transport.id}>
        <main className="flex h-dvh flex-col">
          <PageGuard>
            <Outlet />
          </PageGuard>
          <ShellExtras />
        </main>
      </ChangeFlowProvider>
    </SourceProvider>
  );
}
