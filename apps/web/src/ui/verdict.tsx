import type { Verdict } from '@taintview/matching';
import clsx from 'clsx';
import {
  Ban,
  Check,
  CircleHelp,
  LogOut,
  type LucideIcon,
  ShieldCheck,
  Timer,
  TriangleAlert,
} from 'lucide-react';

const LOOKS = {
  open: {
    icon: Check,
    label: 'Open',
    meaning: 'The node has no taints.',
    colors: 'bg-good-faint text-good',
  },
  tolerated: {
    icon: ShieldCheck,
    label: 'Tolerated',
    meaning: 'Every taint is tolerated. That allows it here, and does not keep it here.',
    colors: 'bg-good-soft text-good',
  },
  discouraged: {
    icon: TriangleAlert,
    label: 'Discouraged',
    meaning: 'It may run here, but the scheduler tries other nodes first.',
    colors: 'bg-warn-soft text-warn',
    quiet: 'bg-warn-soft/45 text-warn',
  },
  temporary: {
    icon: Timer,
    label: 'Temporary',
    meaning: 'It may run here for a limited time, and is then deleted.',
    colors: 'bg-info-soft text-info',
  },
  blocked: {
    icon: Ban,
    label: 'Blocked',
    meaning: 'It is not scheduled here, but stays if it is already here.',
    colors: 'bg-stop-soft text-stop',
    quiet: 'bg-stop-soft/45 text-stop',
  },
  evicted: {
    icon: LogOut,
    label: 'Evicted',
    meaning: 'It is not scheduled here, and is deleted if it is already here.',
    colors: 'bg-bad-soft text-bad',
    quiet: 'bg-bad-soft/45 text-bad',
  },
  unknown: {
    icon: CircleHelp,
    label: 'Unknown',
    meaning: 'The input lacks the taints or the tolerations needed to tell.',
    colors: 'bg-subtle text-muted',
  },
} as const;

interface Look {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly meaning: string;
  readonly colors: string;
  /** For a cell with no pod in it. Being kept off a tainted node is the normal case, and should not shout. */
  readonly quiet?: string;
}

export const lookOf = (verdict: Verdict | null): Look => LOOKS[verdict ?? 'unknown'];

interface VerdictProps {
  verdict: Verdict | null;
  /** The taints allow it, another rule does not. */
  hatched?: boolean;
}

/** Decoration: put the verdict's label beside it. */
export function VerdictGlyph({ verdict, hatched = false }: VerdictProps) {
  const { icon: Icon, colors } = lookOf(verdict);
  return (
    <span
      aria-hidden
      className={clsx('inline-grid size-5 shrink-0 place-items-center rounded', colors, hatched && 'hatch')}
    >
      <Icon className="size-3.5" />
    </span>
  );
}

export function VerdictLabel(props: VerdictProps) {
  return (
    <span className="inline-flex shrink-0 items-center gap-1.5 text-muted text-xs">
      <VerdictGlyph {...props} />
      {lookOf(props.verdict).label}
    </span>
  );
}
