import type { NodeDetail } from '@taintview/api';
import { formatQuantity } from '@taintview/matching';
import { Disclosure } from '../../ui/section.tsx';

function Facts({
  title,
  aside,
  facts,
}: {
  title: string;
  aside?: string;
  facts: readonly (readonly [string, string])[];
}) {
  if (facts.length === 0) return null;
  return (
    <Disclosure title={title} aside={aside ?? facts.length}>
      <dl className="card divide-y text-xs">
        {facts.map(([term, value]) => (
          <div key={term} className="wrap-anywhere flex justify-between gap-4 px-3 py-1.5">
            <dt className="max-w-2/3 shrink-0 text-muted">{term}</dt>
            <dd className="text-right">{value}</dd>
          </div>
        ))}
      </dl>
    </Disclosure>
  );
}

function roomText({ name, requested, allocatable }: NodeDetail['resources'][number]): string {
  const total = formatQuantity(name, allocatable);
  return requested === null ? `${total}, use unknown` : `${formatQuantity(name, requested)} of ${total}`;
}

export function NodeFacts({ labels, conditions, resources }: NodeDetail) {
  return (
    <div className="space-y-2 border-t pt-4 empty:hidden">
      <Facts
        title="Room"
        aside="requested of allocatable"
        facts={resources.map((resource) => [resource.name, roomText(resource)])}
      />
      <Facts title="Labels" facts={Object.entries(labels)} />
      <Facts
        title="Conditions"
        facts={conditions.map(({ type, status, reason, message }) => [
          type,
          [status, message || reason].filter(Boolean).join(': '),
        ])}
      />
    </div>
  );
}
