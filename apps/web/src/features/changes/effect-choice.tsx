import { EFFECTS, type Effect } from '@taintview/matching';
import clsx from 'clsx';
import { useId } from 'react';
import { EFFECT_LOOKS } from '../../ui/effects.ts';

interface EffectChoiceProps {
  value: Effect | null;
  onChange(effect: Effect): void;
}

export function EffectChoice({ value, onChange }: EffectChoiceProps) {
  const name = useId();
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-xs">Effect on pods that do not tolerate it</legend>
      <div className="card divide-y overflow-hidden">
        {EFFECTS.map((effect) => {
          const { icon: Icon, label, meaning, colors } = EFFECT_LOOKS[effect];
          return (
            <label
              key={effect}
              className="flex cursor-pointer items-center gap-2.5 px-2.5 py-1.5 hover:bg-canvas has-checked:bg-accent-soft"
            >
              <input
                type="radio"
                name={name}
                checked={effect === value}
                onChange={() => onChange(effect)}
                className="radio"
              />
              <span className="min-w-0 flex-1">
                <span className="font-medium">{label}</span>{' '}
                <span className="text-muted text-xs">{effect}</span>
                <span className="block text-muted text-xs">{meaning}</span>
              </span>
              <Icon aria-hidden className={clsx('size-5 shrink-0 rounded p-0.75', colors)} />
            </label>
          );
        })}
      </div>
    </fieldset>
  );
}
