import type { PodAnswer } from '@taintview/api';
import { formatToleration } from '@taintview/matching';
import { Section } from '../../ui/section.tsx';
import { ShortList } from '../../ui/short-list.tsx';

export function Tolerations({ tolerations }: Pick<PodAnswer, 'tolerations'>) {
  const lines = [...new Set(tolerations?.map(formatToleration))];
  return (
    <Section title="Taints it accepts" aside="tolerations">
      {lines.length > 0 ? (
        <ShortList items={lines} keyOf={(line) => line}>
          {(line) => (
            <>
              <code className="font-mono text-xs">{line}</code>
              {line === 'op=Exists' && <span className="ml-2 text-muted text-xs">every taint</span>}
            </>
          )}
        </ShortList>
      ) : (
        <p className="text-muted">
          {tolerations
            ? 'None, so any hard taint keeps it out.'
            : 'The input does not hold them. Add the output of kubectl describe pod.'}
        </p>
      )}
    </Section>
  );
}
