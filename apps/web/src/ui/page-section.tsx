import type { Gap } from '@taintview/api';
import { type ReactNode, useId } from 'react';
import { GapList } from './states.tsx';

/** A titled part of a page. */
export function PageSection({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: string;
  children: ReactNode;
}) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="space-y-2">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h2 id={id} className="font-semibold">
          {title}
        </h2>
        <span className="text-muted text-xs">{aside}</span>
      </div>
      {children}
    </section>
  );
}

export function GapSection({ gaps }: { gaps: readonly Gap[] }) {
  if (gaps.length === 0) return null;
  return (
    <PageSection title="What is missing" aside="Whatever depends on it is shown as unknown">
      <div className="card wrap-anywhere p-3">
        <GapList gaps={gaps} />
      </div>
    </PageSection>
  );
}
