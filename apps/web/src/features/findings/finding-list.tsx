import type { Finding } from '@taintview/api';
import { useState } from 'react';
import { FindingCard } from './finding-card.tsx';
import { MoreFindings, STEP } from './more-findings.tsx';

const SHOWN_AT_FIRST = 10;

/** Findings that came with another answer, as in a side panel. The worst starts open. */
export function FindingList({ findings, linked }: { findings: readonly Finding[]; linked?: boolean }) {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  if (findings.length === 0) return null;
  return (
    <div className="space-y-2">
      {findings.slice(0, shown).map((finding, index) => (
        <FindingCard key={finding.id} finding={finding} startsOpen={index === 0} linked={linked} />
      ))}
      <MoreFindings hidden={findings.length - shown} onClick={() => setShown(shown + STEP)} />
    </div>
  );
}
