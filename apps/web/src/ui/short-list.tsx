import { type ReactNode, useState } from 'react';
import { formatNumber } from '../lib/format.ts';

const STEP = 100;

interface ShortListProps<Item> {
  items: readonly Item[];
  keyOf(item: Item): string;
  /** How many to show at first. */
  limit?: number;
  children(item: Item): ReactNode;
}

/** A bordered list that shows its first few items, and more on request. */
export function ShortList<Item>({ items, keyOf, limit = 6, children }: ShortListProps<Item>) {
  const [shown, setShown] = useState(limit);
  const hidden = items.length - shown;
  return (
    <div className="card text-ink">
      <ul className="divide-y">
        {items.slice(0, shown).map((item) => (
          <li key={keyOf(item)} className="wrap-anywhere px-3 py-2">
            {children(item)}
          </li>
        ))}
      </ul>
      {hidden > 0 && (
        <button
          type="button"
          onClick={() => setShown(shown + STEP)}
          className="w-full rounded-b-lg border-t px-3 py-1.5 text-left font-medium text-muted text-xs hover:bg-subtle"
        >
          {hidden > STEP ? `Show ${STEP} more of ${formatNumber(hidden)}` : `Show ${hidden} more`}
        </button>
      )}
    </div>
  );
}
