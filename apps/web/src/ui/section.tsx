import { ChevronRight } from 'lucide-react';
import { type ReactNode, useId } from 'react';

interface SectionProps {
  title: string;
  /** The Kubernetes term, or a count. */
  aside?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

/** A titled part of a panel or card. */
export function Section({ title, aside, action, children }: SectionProps) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="space-y-2">
      <div className="flex items-center gap-2">
        <h3 id={id} className="font-semibold">
          {title}
        </h3>
        <span className="flex-1 text-muted text-xs">{aside}</span>
        {action}
      </div>
      {children}
    </section>
  );
}

export function Disclosure({ title, aside, children }: Omit<SectionProps, 'action'>) {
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
