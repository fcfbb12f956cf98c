import type { Owner } from '@taintview/matching';
import { ownerOf } from '../objects/metadata.ts';

/** Kubernetes makes hashes and random suffixes from these characters alone, so that they spell no word. */
const GENERATED = '[bcdfghjklmnpqrstvwxz2456789]';
const OF_CRON_JOB = new RegExp(`^(.+)-\\d{8}-${GENERATED}{5}$`);
const OF_DEPLOYMENT = new RegExp(
  `^(.+)-[bcdf4-9]{6,10}-${GENERATED}{5}$|^(.+)-${GENERATED}{8,10}-${GENERATED}{5}$`,
);
const WITH_SUFFIX = new RegExp(`^(.+)-${GENERATED}{5}$`);
const OF_STATEFUL_SET = /^(.+)-(?:0|[1-9]\d{0,3})$/;
/** A long name is cut to make room for the suffix, and loses the end of its hash. */
const CUT_SHORT = new RegExp(`^(?=.{63}$)(.+?)(?:-[bcdf4-9]{0,10})?${GENERATED}{5}$`);

/** A guess from the pod's name. DaemonSets and Jobs name their pods alike, but only a Job's pods finish. */
export function inferOwner(name: string, status: string): Owner | null {
  const finished = status === 'Completed' || status === 'Error';
  const guesses: [string, RegExp][] = [
    ['CronJob', OF_CRON_JOB],
    ['Deployment', OF_DEPLOYMENT],
    [finished ? 'Job' : 'DaemonSet', WITH_SUFFIX],
    ['StatefulSet', OF_STATEFUL_SET],
    ['Deployment', CUT_SHORT],
  ];
  for (const [kind, pattern] of guesses) {
    const [, first, second] = pattern.exec(name) ?? [];
    const owner = first ?? second;
    if (owner)
      return ownerOf({
        apiVersion: kind.endsWith('Job') ? 'batch/v1' : 'apps/v1',
        kind,
        name: owner,
        uid: '',
      });
  }
  return null;
}
