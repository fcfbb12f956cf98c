import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { hasStatus, useTransport } from '../../api/transport.ts';
import { useRefusal } from '../../api/use-cluster.ts';
import { useRoute } from '../../api/use-route.ts';
import { type Proposal, useChangeFlow } from '../../state/change-flow.tsx';
import { outcomesOf, permissionsFor, takenPart } from './describe-change.ts';

/** A proposal's way from preview, through the cluster's dry run, to the write. */
export function usePlan(proposal: Proposal) {
  const { change } = proposal;
  const transport = useTransport();
  const { markApplied } = useChangeFlow();
  const refusal = useRefusal(...permissionsFor(change));
  const [conflict, setConflict] = useState<Error | null>(null);

  // Not live: what the user confirms must be what they read. The server refuses a plan that has aged.
  const preview = useRoute('preview', change, { live: false });
  const request = { ...change, plan: preview.data?.plan ?? '' };
  const writes = preview.data?.changesNothing === false;
  const dryRun = useRoute(
    'apply',
    { ...request, dryRun: true },
    { live: false, enabled: writes && !refusal },
  );

  const apply = useMutation({
    mutationFn: () => transport.call('apply', request),
    onMutate: () => setConflict(null),
    onSuccess: (result) => markApplied({ ...proposal, change: takenPart(change, result) }),
    async onError(error) {
      if (!hasStatus(error, 409)) return;
      await preview.refetch();
      setConflict(error);
    },
  });

  async function refresh() {
    apply.reset();
    const { data } = await preview.refetch();
    // A new plan starts its own dry run.
    if (data?.plan === request.plan && writes && !refusal) await dryRun.refetch();
  }

  const outcomes = dryRun.data ? outcomesOf(dryRun.data) : [];
  const refused = outcomes.filter(({ ok }) => !ok);
  return {
    preview,
    dryRun,
    apply,
    conflict,
    refusal,
    refresh,
    refused,
    acceptedCount: outcomes.length - refused.length,
  };
}

export type Plan = ReturnType<typeof usePlan>;
