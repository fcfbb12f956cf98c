import type { Owner, Pod } from '@taintview/matching';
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
/** People mask or retype the suffix after a hash, with letters that Kubernetes would not use. */
const RETYPED_SUFFIX = /(?<=-(?=[a-f]{0,9}\d)[0-9a-f]{6,10}-)[a-z0-9]{5}$/;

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
  const regular = name.replace(RETYPED_SUFFIX, 'xxxxx');
  for (const [kind, pattern] of guesses) {
    const [, first, second] = pattern.exec(regular) ?? [];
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

/** Returns what gives a dead pod to the Job that a pod named like it completed, unless a third still runs. */
export function jobMatcher(pods: readonly Pod[]): (pod: Pod) => Pod {
  const family = ({ namespace, owner }: Pod) => `${namespace}/${owner?.name}`;
  const completed = pods.filter(({ owner, phase }) => owner?.kind === 'Job' && phase === 'Succeeded');
  const jobs = new Map(completed.map((pod) => [family(pod), pod.owner]));
  for (const pod of pods) if (pod.phase === 'Running') jobs.delete(family(pod));
  return (pod) => {
    const owner = pod.owner?.kind === 'DaemonSet' && pod.phase === 'Failed' && jobs.get(family(pod));
    return owner ? { ...pod, owner } : pod;
  };
}
