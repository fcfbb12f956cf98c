import type { ApplyResult, Preview } from '@taintview/api';
import { Undo2 } from 'lucide-react';
import { useCluster } from '../../api/use-cluster.ts';
import { useChangeFlow } from '../../state/change-flow.tsx';
import { ActionButton } from '../../ui/action-button.tsx';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import { SidePanel } from '../../ui/side-panel.tsx';
import { Countdowns } from './countdowns.tsx';
import { type Outcome, outcomesOf, permissionsFor } from './describe-change.ts';
import { OutcomeList } from './outcome-list.tsx';
import { Commands } from './preview-body.tsx';

function Summary({ outcomes }: { outcomes: readonly Outcome[] }) {
  const sandbox = useCluster()?.source === 'sandbox';
  const failed = outcomes.filter(({ ok }) => !ok).length;
  const changed = outcomes.some((outcome) => outcome.changed);
  if (failed > 0) {
    return (
      <Notice
        tone="bad"
        title={changed ? `Only partly applied: ${failed} of ${outcomes.length} failed` : 'Not applied'}
      >
        Each failure gives its cause below.{' '}
        {changed && 'Mend it and try again, or undo the part that was made.'}
      </Notice>
    );
  }
  if (!changed) return <Notice title="Nothing to change">The cluster was already so.</Notice>;
  return (
    <Notice tone="good" title={sandbox ? 'Applied in the sandbox' : 'Applied'}>
      {sandbox && 'No real cluster was touched.'}
    </Notice>
  );
}

interface ResultPanelProps {
  title: string;
  result: ApplyResult;
  preview: Preview | undefined;
}

export function ResultPanel({ title, result, preview }: ResultPanelProps) {
  const { close, propose } = useChangeFlow();
  const outcomes = outcomesOf(result);
  const { undo } = result;
  const footer = (
    <>
      {undo && (
        <ActionButton
          need={permissionsFor(undo)}
          icon={Undo2}
          onClick={() => propose(undo, { isUndo: true })}
        >
          Undo
        </ActionButton>
      )}
      <Button variant={result.ok ? 'primary' : 'secondary'} data-autofocus onClick={close}>
        {result.ok ? 'Done' : 'Close'}
      </Button>
    </>
  );
  return (
    <SidePanel kind="Result" title={title} footer={footer} onClose={close}>
      <Summary outcomes={outcomes} />
      {result.ok && preview && <Countdowns evicted={preview.evicted} />}
      <Section title="One by one">
        <OutcomeList outcomes={outcomes} />
      </Section>
      {preview && <Commands commands={preview.commands} />}
    </SidePanel>
  );
}
