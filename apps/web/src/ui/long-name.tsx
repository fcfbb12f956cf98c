import clsx from 'clsx';

const TAIL = 5;

/** Generated names differ at the end, so one that may not fit is cut in the middle. */
export function LongName({ name, fits, className }: { name: string; fits: number; className?: string }) {
  if (name.length <= fits) return <span className={clsx('truncate', className)}>{name}</span>;
  return (
    <span className={clsx('flex min-w-0', className)}>
      <span className="truncate">{name.slice(0, -TAIL)}</span>
      <span className="shrink-0">{name.slice(-TAIL)}</span>
    </span>
  );
}
