import { ChevronRight } from 'lucide-react';
import { type ReactNode, useId } from 'react';

interface SectionProps {
  title: string;
  /** The Kubernetes term, or a count. */
  aside?: ReactNode;
  action?: ReactNode;
  /** The default suits a panel or card. A part of a page is an h2. */
  heading?: 'h2' | 'h3';
  children: ReactNode;
}

export function Section({ title, aside, action, heading: Heading = 'h3', children }: SectionProps) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="space-y-2">
      <div className="flex flex-wrap items-center gap-x-2">
        <Heading id={id} className="font-semibold">
          {title}
        </Heading>
        <span className="grow text-muted text-xs">{aside}</span>
        {action}
      </div>
      {children}
    </section>
  );
}

export function Disclosure({ title, aside, children }: Omit<SectionProps, 'action' | 'heading'>) {
  return (
    <details className="[&[open]>summary>svg]:rotate-90">
      <summary className="flex min-h-6 list-none items-center gap-1.5 rounded-sm font-medium [&::-webkit-details-marker]:hidden">
        <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted" />
        {title}
        <span className="font-normal text-muted text-xs">{aside}</span>
      </summary>
      <div className="mt-2 space-y-2">{children}</div>
    </details>
  );
}
