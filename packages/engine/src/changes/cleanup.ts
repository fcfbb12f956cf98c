import type { CleanupRequest, CleanupResult, PodIdentity } from '@taintview/api';
import { isFinished } from '@taintview/matching';
import type { Source } from '../source.ts';
import { attempt, mapInTurns } from './attempts.ts';

/** A finished pod never runs again, so the store's word on its phase holds for as long as the UID does. */
async function deleteIfFinished(
  target: PodIdentity,
  source: Source,
  dryRun: boolean,
): Promise<CleanupResult['results'][number]> {
  const refused = (error: string) => ({ pod: target.pod, ok: false, error, changed: false });
  const pod = source.store.pods.get(target.pod);
  if (!pod && !source.store.knows('pod', target.pod.split('/')[0]))
    return refused('It is not in view, so it was left alone');
  if (!pod) return { pod: target.pod, ok: true, error: null, changed: false };
  if (pod.uid !== target.uid) return refused('A different pod has this name now, so it was left alone');
  if (!isFinished(pod)) return refused(`It has not finished (it is ${pod.phase}), so it was left alone`);
  const deleted = await attempt(() => source.deletePod(target, { dryRun }));
  return deleted.ok ? { pod: target.pod, ok: true, error: null, changed: !dryRun } : refused(deleted.error);
}

export async function cleanUp(
  { pods, dryRun = false }: CleanupRequest,
  source: Source,
): Promise<CleanupResult> {
  const results = await mapInTurns(pods, (target) => deleteIfFinished(target, source, dryRun));
  return { ok: results.every(({ ok }) => ok), results };
}
