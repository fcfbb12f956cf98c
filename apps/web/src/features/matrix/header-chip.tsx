import type { MatrixColumn } from '@taintview/api';
import { formatTaint } from '@taintview/matching';
import clsx from 'clsx';
import { Minus, Plus, X } from 'lucide-react';
import { useRoute } from '../../api/use-route.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { EFFECT_LOOKS } from '../../ui/effects.ts';
import { Popover } from '../../ui/popover.tsx';
import { Loaded } from '../../ui/states.tsx';
import { TaintChip } from '../../ui/taint-chip.tsx';
import { TaintExplanation } from '../../ui/taint-explanation.tsx';

interface ChipProps {
  column: MatrixColumn;
  taint: MatrixColumn['taints'][number];
}

function ChipDetails({ column, taint }: ChipProps) {
  const onNode = column.type === 'node';
  // A node's own answer can quote its conditions, and name it in commands.
  const query = useRoute(
    onNode ? 'node' : 'taints',
    onNode ? { name: column.name } : { q: taint.key, limit: 200 },
  );

  return (
    <div className="w-88 max-w-full space-y-2.5">
      <p className="font-semibold">{taint.title}</p>
      <p>
        <TaintChip taint={taint} />
      </p>
      <p className="text-xs">{EFFECT_LOOKS[taint.effect].summary}</p>
      {taint.varies && <p className="text-xs">Its value differs from node to node.</p>}
      <Loaded query={query}>
        {({ taints }) => {
          const same = taints.find(
            (other) => other.taint.key === taint.key && other.taint.effect === taint.effect,
          );
          return same && <TaintExplanation info={same.info} />;
        }}
      </Loaded>
    </div>
  );
}

/** The prefix says who owns a key. The rest tells taints apart, so it gets the room. */
export const shortKey = (key: string) => key.slice(key.indexOf('/') + 1);

/** What may be cut short, then what is kept. Pools often differ only in a value, though "true" says nothing. */
function wordsOf({ column, taint: { key, value, effect, varies } }: ChipProps): [string, string] {
  if (column.type === 'taint') return [effect, ''];
  const suffix = varies ? '=*' : value && `=${value}`;
  return suffix === '=true' ? [shortKey(key) + suffix, ''] : [shortKey(key), suffix];
}

const PENDING = { added: Plus, removed: Minus };

export function HeaderChip({
  column,
  taint,
  tabIndex,
  onRemove,
}: ChipProps & { tabIndex: number; onRemove(): void }) {
  const { icon, colors } = EFFECT_LOOKS[taint.effect];
  const Icon = taint.pending ? PENDING[taint.pending] : icon;
  const text = formatTaint(taint);
  const [head, tail] = wordsOf({ column, taint });
  const trigger = (
    <button
      type="button"
      tabIndex={tabIndex}
      aria-label={taint.pending ? `${text}, to be ${taint.pending}` : text}
      className="flex min-w-0 flex-1 items-center gap-1 rounded-[5px] pl-1.5 last:pr-1.5"
    >
      <Icon aria-hidden className="size-3 shrink-0" />
      <span
        className={clsx('flex min-w-0 font-medium text-2xs', taint.pending === 'removed' && 'line-through')}
      >
        <span className="truncate">{head}</span>
        <span className="max-w-16 shrink-0 truncate">{tail}</span>
      </span>
    </button>
  );
  return (
    <div
      className={clsx(
        'flex h-6 w-fit max-w-full shrink-0 rounded-[5px]',
        colors,
        taint.pending && '-outline-offset-1 outline-dashed outline-1',
      )}
    >
      <Popover hover label={`About ${text}`} trigger={trigger}>
        <ChipDetails column={column} taint={taint} />
      </Popover>
      {!taint.pending && (
        <ActionButton
          need="editNodes"
          variant="inherit"
          size="xs"
          icon={X}
          tabIndex={tabIndex}
          aria-label={`Remove ${text} from ${column.type === 'taint' ? 'every node' : column.name}`}
          onClick={onRemove}
        />
      )}
    </div>
  );
}
