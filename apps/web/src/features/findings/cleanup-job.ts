import type { Fix, PodIdentity } from '@taintview/api';
import { createStore } from '../../lib/external-store.ts';

export type DeleteFix = Extract<Fix, { type: 'delete-pods' }>;

/** A copy made when the dialog opens: whatever the cluster does next, only what was shown is deleted. */
export interface CleanupJob {
  readonly pods: readonly PodIdentity[];
  readonly detail: string;
  readonly caveats: readonly string[];
  readonly commands: readonly string[];
}

/** It lives outside the finding that opened it, which is gone by the time the results show. */
export const openJob = createStore<CleanupJob | null>(null);

const ALL_HARMLESS =
  'Each is only the record of a copy of an app (a pod) that has stopped and been replaced. Nothing that is running is touched.';

export function jobOf(fixes: readonly DeleteFix[]): CleanupJob {
  const [only] = fixes.length === 1 ? fixes : [];
  return {
    pods: fixes.flatMap((fix) => fix.pods),
    detail: only?.detail ?? ALL_HARMLESS,
    caveats: [...new Set(fixes.flatMap((fix) => fix.caveat ?? []))],
    commands: fixes.flatMap((fix) => fix.commands),
  };
}
