import type { MatrixRequest, MatrixWindow } from '@taintview/api';
import { useState } from 'react';
import { useRoute } from '../../api/use-route.ts';
import { layoutOf, padded, type Viewport, visibleSpans } from './geometry.ts';

const ROW_BLOCK = 20;
const COLUMN_BLOCK = 6;
const MAX_COUNT = 200;
const MAX_CHIP_LINES = 3;

/** With columns out of sight the height is fixed, or the header would jump while scrolling. */
function chipLinesOf(matrix: MatrixWindow | undefined): number {
  if (!matrix || matrix.columns[0]?.type === 'taint') return 1;
  if (matrix.totalColumns > 2 * COLUMN_BLOCK) return 2;
  return Math.min(
    MAX_CHIP_LINES,
    Math.max(0, ...matrix.columns.map(({ taints, taintsKnown }) => (taintsKnown ? taints.length : 1))),
  );
}

/** The part of the matrix around the viewport. The last good one stays through a load or an outage. */
export function useMatrixWindow(request: MatrixRequest, viewport: Viewport) {
  const [matrix, setMatrix] = useState<MatrixWindow>();
  const layout = layoutOf(viewport.width, matrix?.totalColumns ?? 2 * COLUMN_BLOCK, chipLinesOf(matrix));
  const visible = visibleSpans(viewport, layout);

  const rows = padded(visible.rows, ROW_BLOCK);
  const columns = padded(visible.columns, COLUMN_BLOCK);
  const wanted = {
    rowOffset: rows.start,
    rowCount: Math.min(MAX_COUNT, rows.end - rows.start),
    columnOffset: columns.start,
    columnCount: Math.min(MAX_COUNT, columns.end - columns.start),
  };
  const [asked, setAsked] = useState(wanted);
  const query = useRoute('matrix', { ...request, ...asked }, { keepPrevious: true });

  if (query.data && query.data !== matrix) setMatrix(query.data);
  // One request at a time: a fast scroll skips the windows that it flies past.
  const waiting = query.isPending || query.isPlaceholderData;
  if (!waiting && JSON.stringify(wanted) !== JSON.stringify(asked)) setAsked(wanted);

  return { matrix, layout, visible, query };
}

export const rowAt = (matrix: MatrixWindow, row: number) => matrix.rows[row - matrix.rowOffset];
export const columnAt = (matrix: MatrixWindow, column: number) =>
  matrix.columns[column - matrix.columnOffset];
