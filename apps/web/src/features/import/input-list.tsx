import { FileText, X } from 'lucide-react';
import { Button } from '../../ui/button.tsx';
import type { InputSummary } from '../../worker/protocol.ts';

interface InputListProps {
  inputs: readonly InputSummary[];
  onRemove(id: number): void;
}

export function InputList({ inputs, onRemove }: InputListProps) {
  return (
    <ul aria-label="What was read" className="card divide-y">
      {inputs.map(({ id, name, read, skipped }) => (
        <li key={id} className="flex gap-2.5 py-1 pr-1.5 pl-3">
          <FileText aria-hidden className="mt-1.5 size-4 shrink-0 text-muted" />
          <div className="wrap-anywhere min-w-0 flex-1 py-1">
            <p>
              <span className="mr-1 font-medium">{name}</span>{' '}
              <span className="text-muted">{read.join(', ')}</span>
            </p>
            {skipped.length > 0 && <p className="text-muted text-xs">Skipped: {skipped.join('; ')}</p>}
          </div>
          <Button
            variant="ghost"
            size="sm"
            icon={X}
            aria-label={`Remove ${name}`}
            onClick={() => onRemove(id)}
          />
        </li>
      ))}
    </ul>
  );
}
