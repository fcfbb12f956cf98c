import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { Placement } from '../../ui/placement.tsx';
import { ShortList } from '../../ui/short-list.tsx';
import { TONES } from '../../ui/tone.ts';
import { type CheckedWorkload, outcomeOf } from './outcome.ts';

const SHOWN_AT_FIRST = 30;

function WorkloadLine({ workload, startsOpen }: { workload: CheckedWorkload; startsOpen: boolean }) {
  const [open, setOpen] = useState(startsOpen);
  const { kind, namespace, name, file, line, valid } = workload;
  const { tone, label } = outcomeOf(workload);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)} className="group">
      <summary className="flex list-none flex-wrap items-center gap-x-2 gap-y-1 rounded-sm [&::-webkit-details-marker]:hidden">
        <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted group-open:rotate-90" />
        <span className="grow basis-48">
          <span className="mr-1 font-medium">{name}</span>{' '}
          <span className="text-muted text-xs">
            {kind} in {namespace} · {file}, line {line}
          </span>
        </span>
        <Badge tone={tone} icon={TONES[tone].icon}>
          {label}
        </Badge>
      </summary>
      {open && (
        <div className="mt-2 mb-1 sm:pl-5.5">
          {valid ? (
            <Placement answer={workload} />
          ) : (
            <p>Correct the mistake named above, then check it again.</p>
          )}
        </div>
      )}
    </details>
  );
}

/** Those that fail come first. */
export function CheckedWorkloads({ workloads }: { workloads: readonly CheckedWorkload[] }) {
  const fails = (workload: CheckedWorkload) => Number(outcomeOf(workload).tone === 'bad');
  return (
    <ShortList
      items={workloads.toSorted((a, b) => fails(b) - fails(a))}
      keyOf={({ file, line, kind, namespace, name }) => [file, line, kind, namespace, name].join('/')}
      limit={SHOWN_AT_FIRST}
    >
      {(workload) => <WorkloadLine workload={workload} startsOpen={workloads.length === 1} />}
    </ShortList>
  );
}
