import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { nodeColumn } from '../lib/ids.ts';
import { NO_FILTERS, NO_SELECTION, type Selection, type View } from '../state/view.ts';

interface LinkProps {
  className?: string;
  children: ReactNode;
}

/** Opens a pod, workload or node in the side panel, on the same page. */
export function PanelLink({ to, className = 'link', children }: LinkProps & { to: Selection }) {
  return (
    <Link to="." search={(view: View) => ({ ...view, ...NO_SELECTION, ...to })} className={className}>
      {children}
    </Link>
  );
}

/** Goes to the matrix, scrolls to a cell and opens it. The row is a pod's or a workload's id. */
export function CellLink({
  row,
  node,
  className = 'link',
  children,
}: LinkProps & { row: string; node: string }) {
  const cell: View = { ...NO_FILTERS, ...NO_SELECTION, mode: undefined, row, column: nodeColumn(node) };
  return (
    <Link to="/" search={(view: View) => ({ ...view, ...cell })} className={className}>
      {children}
    </Link>
  );
}
