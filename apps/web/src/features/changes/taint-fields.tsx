import { EFFECTS } from '@taintview/matching';
import { X } from 'lucide-react';
import type { ClipboardEvent } from 'react';
import { useDebounced } from '../../lib/use-debounced.ts';
import { Button } from '../../ui/button.tsx';
import { Segmented, Select, TextField } from '../../ui/fields.tsx';
import { EffectChoice } from './effect-choice.tsx';
import { KeySuggestions } from './key-suggestions.tsx';
import { expandEntry, problemOf, type TaintEntry } from './taint-entry.ts';

interface TaintFieldsProps {
  entry: TaintEntry;
  label: string;
  /** The user has tried to go on, so an empty key is now a fault. */
  submitted: boolean;
  autoFocus: boolean;
  /** With several entries when several taints were pasted. */
  onChange(...entries: TaintEntry[]): void;
  onDrop?: () => void;
}

export function TaintFields({ entry, label, submitted, autoFocus, onChange, onDrop }: TaintFieldsProps) {
  const adds = entry.action === 'add';
  const set = (fields: Partial<TaintEntry>) => onChange({ ...entry, ...fields });
  // Half-typed text is often invalid for a moment, so a complaint waits for a pause.
  const settled = useDebounced(entry, 400);
  const problem = (submitted || (entry.key && problemOf(settled))) && problemOf(entry);
  const errorIn = (field: string) => (problem && problem.field === field ? problem.message : null);

  // The key is taken apart only on leaving it, but an effect typed there already counts.
  const typed = expandEntry(entry);
  const typedEffect = typeof typed === 'string' ? null : typed[0]?.effect;

  function spread(key: string): boolean {
    const entries = expandEntry({ ...entry, key });
    if (typeof entries === 'string') return false;
    onChange(...entries);
    return true;
  }

  function paste(event: ClipboardEvent<HTMLInputElement>) {
    const text = event.clipboardData.getData('text');
    if (text.includes(':') && spread(text)) event.preventDefault();
  }

  return (
    <fieldset aria-label={label} className="min-w-0 space-y-3 border-t pt-4">
      <div className="flex items-center gap-2">
        <h3 className="flex-1 font-semibold">{label}</h3>
        <Segmented
          label="Action"
          options={{ add: 'Add', remove: 'Remove' }}
          value={entry.action}
          onChange={(action) => set({ action, effect: entry.effect ?? 'NoSchedule' })}
        />
        {onDrop && <Button variant="ghost" icon={X} aria-label={`Leave out ${label}`} onClick={onDrop} />}
      </div>
      <div className="grid grid-cols-[3fr_2fr] items-start gap-2">
        <TextField
          label="Key"
          placeholder="key, or key=value:Effect"
          data-autofocus={autoFocus || undefined}
          value={entry.key}
          error={errorIn('key')}
          onChange={({ target }) => set({ key: target.value })}
          onPaste={paste}
          onBlur={() => spread(entry.key)}
        />
        {adds ? (
          <TextField
            label="Value"
            placeholder="optional"
            value={entry.value}
            error={errorIn('value')}
            onChange={({ target }) => set({ value: target.value })}
          />
        ) : (
          <Select
            aria-label="Effect"
            className="mt-5"
            value={entry.effect ?? ''}
            onChange={({ target }) =>
              set({ effect: EFFECTS.find((effect) => effect === target.value) ?? null })
            }
          >
            {EFFECTS.map((effect) => (
              <option key={effect}>{effect}</option>
            ))}
            <option value="">Every effect</option>
          </Select>
        )}
      </div>
      <KeySuggestions entry={entry} onPick={onChange} />
      {adds && <EffectChoice value={typedEffect ?? entry.effect} onChange={(effect) => set({ effect })} />}
    </fieldset>
  );
}
