import type { MatrixColumn } from '@taintview/api';
import { plural } from '@taintview/matching';
import clsx from 'clsx';
import { ChevronsLeftRight, ChevronsRightLeft, Plus } from 'lucide-react';
import { memo } from 'react';
import { ActionButton } from '../../ui/action-button.tsx';
import { Button } from '../../ui/button.tsx';
import { LongName } from '../../ui/long-name.tsx';
import type { Layout } from './geometry.ts';
import { HeaderChip, shortKey } from './header-chip.tsx';
import type { MatrixActions } from './use-matrix-actions.ts';

interface HeaderProps {
  column: MatrixColumn;
  layout: Layout;
  /** Tab reaches a header's controls only while the cursor is on it. */
  tabIndex: 0 | -1;
  actions: MatrixActions;
}

function titleOf({ type, name, taints: [taint] }: MatrixColumn): string {
  // Cloud nodes share a long domain, such as .eu-west-1.compute.internal.
  if (type === 'node') return name.replace(/\..*\.internal$/, '');
  if (type === 'pool' || !taint) return name;
  return shortKey(taint.key) + (taint.value && !taint.varies ? `=${taint.value}` : '');
}

const statusWords = (status: string) =>
  status.replace(/^Ready,SchedulingDisabled/, 'Cordoned').replace(',SchedulingDisabled', ', cordoned');

function Subtitle({ column: { type, status, nodeCount } }: { column: MatrixColumn }) {
  const text = type === 'node' ? statusWords(status ?? '') : plural(nodeCount, 'node');
  const unwell = type === 'node' && status !== 'Ready';
  return (
    <span
      title={status ?? undefined}
      className={clsx('min-w-0 flex-1 truncate text-xs', unwell ? 'font-medium text-stop' : 'text-muted')}
    >
      {text}
    </span>
  );
}

function Chips({ column, layout: { chipLines }, tabIndex, actions }: HeaderProps) {
  if (!column.taintsKnown)
    return <p className="px-0.5 text-2xs text-muted leading-6">Taints not in the input</p>;
  // What a preview changes must not hide behind "more".
  const taints = column.taints.toSorted((a, b) => Number(!a.pending) - Number(!b.pending));
  const shown = taints.length > chipLines ? taints.slice(0, chipLines - 1) : taints;
  return (
    <>
      {shown.map((taint) => (
        <HeaderChip
          key={`${taint.key}:${taint.effect}:${taint.pending}`}
          {...{ column, taint, tabIndex }}
          onRemove={() => actions.removeTaint(column, taint)}
        />
      ))}
      {shown.length < taints.length && (
        <Button
          variant="ghost"
          size="xs"
          tabIndex={tabIndex}
          onClick={() => actions.open(undefined, column)}
          className="self-start"
        >
          {plural(taints.length - shown.length, 'more taint')}
        </Button>
      )}
    </>
  );
}

export const ColumnHeader = memo(function ColumnHeader(props: HeaderProps) {
  const { column, layout, tabIndex, actions } = props;
  const pool = column.type === 'pool' ? column.id : column.pool;
  const folds = column.type !== 'pool' || column.expanded;
  const small = { variant: 'ghost', size: 'xs', tabIndex } as const;
  return (
    <>
      <div className="flex h-6 shrink-0 items-center">
        <button
          type="button"
          tabIndex={-1}
          title={column.name}
          onClick={() => actions.open(undefined, column)}
          className="flex h-6 min-w-0 flex-1 items-center px-0.5 text-left font-semibold hover:text-accent"
        >
          <LongName name={titleOf(column)} fits={14} />
        </button>
        {pool && (
          <Button
            {...small}
            icon={folds ? ChevronsRightLeft : ChevronsLeftRight}
            aria-label={folds ? `Fold the pool of ${column.name}` : `Show the nodes of ${column.name}`}
            onClick={() => actions.togglePool(pool)}
          />
        )}
      </div>
      <div className="-mt-0.5 flex h-6 shrink-0 items-center pl-0.5">
        <Subtitle column={column} />
        <label className="grid size-6 shrink-0 cursor-pointer place-items-center">
          <input
            type="checkbox"
            tabIndex={tabIndex}
            aria-label={`Select ${column.name}`}
            checked={actions.picked.has(column.id)}
            onChange={() => actions.togglePicked(column)}
            className="checkbox"
          />
        </label>
        {column.type !== 'taint' && (
          <ActionButton
            {...small}
            need="editNodes"
            icon={Plus}
            aria-label={`Add a taint to ${column.name}`}
            onClick={() => actions.addTaint(column)}
          >
            {layout.columnWidth >= 240 && 'Add a taint'}
          </ActionButton>
        )}
      </div>
      <Chips {...props} />
    </>
  );
});
