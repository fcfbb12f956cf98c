import { useMemo } from 'react';
import { createHttpTransport } from '../api/http-transport.ts';
import { SourceProvider } from '../api/source-provider.tsx';
import { ChangeFlowProvider } from '../state/change-flow.tsx';
import { useView } from '../state/use-view.ts';
import { pastedTransport } from '../worker/pasted-input.ts';
import { Shell } from './shell.tsx';

export function Root() {
  const { context, source } = useView();
  const server = useMemo(() => createHttpTransport(context), [context]);
  const transport = (source === 'pasted' && pastedTransport) || server;
  return (
    <SourceProvider transport={transport}>
      <ChangeFlowProvider key={transport.id}>
        <Shell />
      </ChangeFlowProvider>
    </SourceProvider>
  );
}
