import type { ReactNode } from 'react';
import { toggled } from '../../lib/toggled.ts';
import { Checkbox } from '../../ui/fields.tsx';

interface CheckListProps {
  label: string;
  options: readonly string[];
  chosen: readonly string[];
  onChange(chosen: readonly string[]): void;
  /** Shown under the options: why there are none, or that there are more. */
  note?: ReactNode;
  children?: (option: string) => ReactNode;
}

export function CheckList({ label, options, chosen, onChange, note, children }: CheckListProps) {
  return (
    <fieldset aria-label={label} className="card max-h-44 min-w-0 overflow-y-auto p-1">
      {options.map((option) => (
        <Checkbox
          key={option}
          checked={chosen.includes(option)}
          onChange={() => onChange(toggled(chosen, option))}
          className="rounded px-1.5 py-0.5 hover:bg-subtle"
        >
          <span className="truncate">{children?.(option) ?? option}</span>
        </Checkbox>
      ))}
      {note && <p className="px-1.5 py-1 text-muted text-xs">{note}</p>}
    </fieldset>
  );
}
