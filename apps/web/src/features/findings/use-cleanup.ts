import type { CleanupResult, PodIdentity } from '@taintview/api';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useTransport } from '../../api/transport.ts';

/** Small enough to show progress, and to end before a proxy's timeout. */
const BATCH_SIZE = 200;

export type Outcome = CleanupResult['results'][number];

/** Deletes the pods and keeps each one's outcome. Running it again takes only those not yet gone. */
export function useCleanup(pods: readonly PodIdentity[]) {
  const transport = useTransport();
  const [outcomes, setOutcomes] = useState<ReadonlyMap<string, Outcome>>(new Map());
  const remaining = pods.filter(({ pod }) => !outcomes.get(pod)?.ok);

  const run = useMutation({
    async mutationFn(targets: readonly PodIdentity[]) {
      for (let start = 0; start < targets.length; start += BATCH_SIZE) {
        const { results } = await transport.call('cleanup', {
          pods: targets.slice(start, start + BATCH_SIZE),
        });
        setOutcomes(
          (known) => new Map([...known, ...results.map((result) => [result.pod, result] as const)]),
        );
      }
    },
  });
  return { outcomes, remaining, run };
}
