import { clamp, type Position } from './geometry.ts';

interface Bounds {
  readonly rows: number;
  readonly columns: number;
  readonly pageRows: number;
}

export const within = ({ row, column }: Position, bounds: Omit<Bounds, 'pageRows'>): Position => ({
  row: clamp(row, -1, bounds.rows - 1),
  column: clamp(column, -1, bounds.columns - 1),
});

/** Where a key moves the cursor, as in the ARIA grid pattern; null for any other key. */
export function moveCursor(
  { row, column }: Position,
  { key, ctrlKey }: { key: string; ctrlKey: boolean },
  bounds: Bounds,
): Position | null {
  const moves: Record<string, Position> = {
    ArrowUp: { row: row - 1, column },
    ArrowDown: { row: row + 1, column },
    ArrowLeft: { row, column: column - 1 },
    ArrowRight: { row, column: column + 1 },
    PageUp: { row: row - bounds.pageRows, column },
    PageDown: { row: row + bounds.pageRows, column },
    Home: { row: ctrlKey ? 0 : row, column: -1 },
    End: { row: ctrlKey ? bounds.rows : row, column: bounds.columns },
  };
  const next = moves[key];
  return next ? within(next, bounds) : null;
}

export const cellId = ({ row, column }: Position) => `cell_${row}_${column}`;
