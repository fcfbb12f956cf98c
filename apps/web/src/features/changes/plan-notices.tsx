import { hasStatus } from '../../api/transport.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { OutcomeList } from './outcome-list.tsx';
import type { Plan } from './use-plan.ts';

function Failure({ title, error, plan }: { title: string; error: Error; plan: Plan }) {
  return (
    <Notice tone="bad" title={title}>
      <p>{error.message}</p>
      <Button size="sm" onClick={plan.refresh}>
        Preview again
      </Button>
    </Notice>
  );
}

/** Whatever stands between a preview and its write. */
export function PlanNotices({ plan }: { plan: Plan }) {
  const { conflict, refusal, refused, acceptedCount, dryRun, preview } = plan;
  const applyError = hasStatus(plan.apply.error, 409) ? null : plan.apply.error;
  const checkError = preview.error ?? dryRun.error;
  return (
    <>
      {conflict && (
        <Notice tone="warn" title="Nothing was applied. Read the new preview below">
          {conflict.message}
        </Notice>
      )}
      {applyError && (
        <Failure
          plan={plan}
          error={applyError}
          title={
            hasStatus(applyError, 0)
              ? 'No reply came, so the change may or may not have been made'
              : 'The change failed'
          }
        />
      )}
      {checkError && <Failure plan={plan} error={checkError} title="This change could not be checked" />}
      {refusal && <Notice title="You can preview this, but not apply it here">{refusal}</Notice>}
      {refused.length > 0 && (
        <Notice
          tone="bad"
          title={
            acceptedCount > 0
              ? `The cluster would refuse ${refused.length} of ${refused.length + acceptedCount}`
              : 'The cluster would refuse this'
          }
        >
          <OutcomeList outcomes={refused} badges={false} />
          {acceptedCount > 0 && (
            <p>Applying changes only the others. The consequences below are those of the whole change.</p>
          )}
        </Notice>
      )}
    </>
  );
}
