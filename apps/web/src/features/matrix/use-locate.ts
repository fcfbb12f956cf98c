import type { MatrixRequest } from '@taintview/api';
import { useEffect, useEffectEvent } from 'react';
import { useTransport } from '../../api/transport.ts';
import { nodeColumn } from '../../lib/ids.ts';
import type { Selection } from '../../state/view.ts';
import type { Position } from './geometry.ts';

/** The ids of the row and the column that the side panel is about. */
export const targetOf = ({ row, pod, workload, column, node }: Selection) => ({
  row: row ?? pod ?? workload,
  column: column ?? (node && nodeColumn(node)),
});

export type Target = ReturnType<typeof targetOf>;

/** Asks where a row and a column are whenever they change. What is not in the matrix is at -1. */
export function useLocate(request: MatrixRequest, { row, column }: Target, onFound: (at: Position) => void) {
  const transport = useTransport();
  const locate = useEffectEvent(async (target: Target, signal: AbortSignal) => {
    const { located } = await transport.call(
      'matrix',
      { ...request, rowCount: 0, columnCount: 0, locate: target },
      signal,
    );
    if (!signal.aborted) onFound({ row: located.row ?? -1, column: located.column ?? -1 });
  });
  useEffect(() => {
    if (!row && !column) return;
    const controller = new AbortController();
    // The window's own request reports whatever made this one fail.
    locate({ row, column }, controller.signal).catch(() => undefined);
    return () => controller.abort();
  }, [row, column]);
}
