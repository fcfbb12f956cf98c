import type { TaintMatch } from '@taintview/api';
import type { Toleration } from '@taintview/matching';
import clsx from 'clsx';
import { Check, EqualNot, X } from 'lucide-react';
import { formatDuration } from '../lib/format.ts';
import { TaintChip } from './taint-chip.tsx';

const FIELDS = ['key', 'value', 'effect'] as const;
type Field = (typeof FIELDS)[number];

const Plain = ({ children }: { children: string }) => (
  <span className="font-sans text-muted">{children}</span>
);

function accepted(toleration: Toleration, field: Field) {
  if (field !== 'value') return toleration[field] || <Plain>{`any ${field}`}</Plain>;
  if (toleration.operator === 'Exists') return <Plain>any value (Exists)</Plain>;
  if (toleration.operator === 'Gt') return `above ${toleration.value} (Gt)`;
  if (toleration.operator === 'Lt') return `below ${toleration.value} (Lt)`;
  return toleration.value || <Plain>empty</Plain>;
}

function outcome({ taint, tolerated, toleration, differs }: TaintMatch): string {
  if (!toleration) return 'No toleration matches it';
  if (!tolerated)
    return `Not tolerated: the ${differs.join(' and ')} ${differs.length > 1 ? 'differ' : 'differs'}`;
  const timed = taint.effect === 'NoExecute' && toleration.seconds !== null;
  return timed ? `Tolerated for ${formatDuration(toleration.seconds ?? 0)}` : 'Tolerated';
}

/** A taint beside the toleration that matches it, or beside the nearest miss with what differs marked. */
export function TaintComparison({ match }: { match: TaintMatch }) {
  const { taint, toleration, tolerated, differs } = match;
  const Icon = tolerated ? Check : X;
  return (
    <div className="card overflow-hidden text-ink">
      <div className="space-y-1.5 px-3 py-2">
        <TaintChip taint={taint} />
        <p
          className={clsx(
            'mt-1.5 flex items-center gap-1.5 font-medium',
            tolerated ? 'text-good' : 'text-bad',
          )}
        >
          <Icon aria-hidden className="size-3.5 shrink-0" />
          {outcome(match)}
        </p>
      </div>
      {toleration && (
        <table className="w-full table-fixed border-t text-left text-xs [&_:is(td,th)]:py-1 [&_:is(td,th)]:pl-3 [&_:is(td,th)]:align-top">
          <thead className="bg-canvas text-muted">
            <tr>
              <th className="w-16 font-medium">Field</th>
              <th className="font-medium">Node’s taint</th>
              <th className="font-medium">{tolerated ? 'Pod’s toleration' : 'Nearest toleration'}</th>
            </tr>
          </thead>
          <tbody>
            {FIELDS.map((field) => (
              <tr key={field} className={clsx('border-t', differs.includes(field) && 'bg-bad-soft text-bad')}>
                <th scope="row" className="font-normal text-muted">
                  {field}
                </th>
                <td className="wrap-anywhere font-mono">{taint[field] || <Plain>empty</Plain>}</td>
                <td className="wrap-anywhere pr-2 font-mono">
                  {differs.includes(field) && (
                    <EqualNot role="img" aria-label="differs:" className="mr-1 inline size-3.5" />
                  )}
                  {accepted(toleration, field)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
