import { lazyRouteComponent, useLocation } from '@tanstack/react-router';
import { CleanupDialog } from '../features/findings/cleanup-dialog.tsx';
import { DropAnywhere } from '../features/import/drop-anywhere.tsx';

export { FindingList } from '../features/findings/finding-list.tsx';
export { FindingsStrip } from '../features/findings/findings-strip.tsx';
export { RequireInput as PageGuard } from '../features/import/require-input.tsx';
export { pastedTransport } from '../worker/pasted-input.ts';

export const FindingsPage = lazyRouteComponent(
  () => import('../features/findings/findings-page.tsx'),
  'FindingsPage',
);
export const ImportPage = lazyRouteComponent(() => import('./import-route.tsx'), 'ImportRoute');
export const CheckPage = lazyRouteComponent(() => import('./check-route.tsx'), 'CheckRoute');

export function ShellExtras() {
  // The check page takes dropped files itself.
  const checking = useLocation({ select: ({ pathname }) => pathname === '/check' });
  return (
    <>
      <CleanupDialog />
      {!checking && <DropAnywhere />}
    </>
  );
}
