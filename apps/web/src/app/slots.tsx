import { lazyRouteComponent } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Transport } from '../api/transport.ts';
import { CleanupDialog } from '../features/findings/cleanup-dialog.tsx';

export { FindingList } from '../features/findings/finding-list.tsx';
export { FindingsStrip } from '../features/findings/findings-strip.tsx';

export const FindingsPage = lazyRouteComponent(
  () => import('../features/findings/findings-page.tsx'),
  'FindingsPage',
);
export const ImportPage = () => null;
export const CheckPage = () => null;
export const pastedTransport: Transport | null = null;
export const ShellExtras = () => <CleanupDialog />;
export const PageGuard = ({ children }: { children: ReactNode }) => children;
