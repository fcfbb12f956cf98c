import { Navigate, useLocation } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useView } from '../../state/use-view.ts';
import { keepSource } from '../../state/view.ts';
import { useLoadedInput } from '../../worker/pasted-input.ts';

/** The URL outlives pasted input. After a reload it leads to the import page, which says why. */
export function RequireInput({ children }: { children: ReactNode }) {
  const { source } = useView();
  const { inputs } = useLoadedInput();
  const importing = useLocation({ select: ({ pathname }) => pathname === '/import' });
  if (source !== 'pasted' || inputs.length > 0 || importing) return children;
  return <Navigate to="/import" search={keepSource} replace />;
}
