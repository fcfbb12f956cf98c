import { formatNumber } from '../../lib/format.ts';
import { Button } from '../../ui/button.tsx';

export const STEP = 100;

export function MoreFindings({ hidden, onClick }: { hidden: number; onClick(): void }) {
  if (hidden <= 0) return null;
  return (
    <Button size="sm" onClick={onClick}>
      {hidden > STEP ? `Show ${STEP} more of ${formatNumber(hidden)}` : `Show ${hidden} more`}
    </Button>
  );
}
