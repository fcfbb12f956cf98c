// biome-ignore-all lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive: the grid places its rows by index, and keeps the focus itself

import clsx from 'clsx';
import { ArrowDown, ArrowRight } from 'lucide-react';
import { memo } from 'react';
import { ColumnHeader } from './column-header.tsx';
import { type Grid, Slot } from './grid-row.tsx';
import { columnAt } from './use-matrix-window.ts';

function columnsTitle({ matrix }: Grid): string {
  if (matrix.columns[0]?.type === 'taint') return 'Taints';
  return matrix.folded ? 'Node pools' : 'Nodes';
}

interface HeaderRowProps {
  grid: Grid;
  /** The one in view, whose own row may have scrolled away. */
  namespace: string | undefined;
}

export const HeaderRow = memo(function HeaderRow({ grid, namespace }: HeaderRowProps) {
  const { matrix, layout, cursor, selected, actions } = grid;
  return (
    <div
      role="row"
      aria-rowindex={1}
      style={{ height: layout.headerHeight }}
      className="sticky top-0 z-20 border-b bg-surface"
    >
      <Slot
        grid={grid}
        at={{ row: -1, column: -1 }}
        role="columnheader"
        className="flex flex-col justify-between bg-surface px-3 py-2.5 text-muted text-xs"
      >
        <span className="flex items-center gap-1 self-end">
          {columnsTitle(grid)} <ArrowRight aria-hidden className="size-3" />
        </span>
        <span className="flex items-center gap-1">
          <span className="truncate">
            Workloads
            {namespace && (
              <>
                {' '}
                in <strong className="font-semibold text-ink">{namespace}</strong>
              </>
            )}
          </span>
          <ArrowDown aria-hidden className="size-3 shrink-0" />
        </span>
      </Slot>
      {grid.columns.map((index) => {
        const column = columnAt(matrix, index);
        const marked = column && (column.id === selected.column || actions.picked.has(column.id));
        return (
          <Slot
            key={column?.id ?? index}
            grid={grid}
            at={{ row: -1, column: index }}
            role="columnheader"
            aria-label={column?.name ?? 'Loading'}
            className={clsx(
              'flex flex-col gap-0.5 border-l px-1.5 pt-1.5',
              marked ? 'bg-accent-soft' : column?.pool && 'bg-canvas',
            )}
          >
            {column && (
              <ColumnHeader
                column={column}
                layout={layout}
                tabIndex={cursor.row < 0 && cursor.column === index ? 0 : -1}
                actions={actions}
              />
            )}
          </Slot>
        );
      })}
    </div>
  );
});
