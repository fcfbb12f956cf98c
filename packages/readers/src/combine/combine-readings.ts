import { type ClusterObject, type Coverage, isActive, type Pod } from '@taintview/matching';
import { orNone } from '../objects/json.ts';
import { minorVersion } from '../objects/read-object.ts';
import { identify, type OlderStatus, type Reading, type SchedulerMessage } from '../reading.ts';
import { sumCoverage } from './coverage.ts';
import { mergeObjects } from './merge-objects.ts';
import { resolveNamespaces, resolveOwners, resolveUnnamedNodes } from './placeholders.ts';

/** No kubelet may be newer than the API server, so the newest is the best evidence. */
function newestKubelet(objects: readonly ClusterObject[]): string {
  const versions = objects.flatMap((object) => (object.type === 'node' && object.kubeletVersion) || []);
  return versions.reduce((a, b) => (a === '' || minorVersion(b) > minorVersion(a) ? b : a), '');
}

function mergeAll(objects: readonly ClusterObject[]): ClusterObject[] {
  const merged = new Map<string, ClusterObject>();
  for (const object of objects) {
    const earlier = merged.get(identify(object));
    merged.set(identify(object), earlier ? mergeObjects(earlier, object) : object);
  }
  return [...merged.values()];
}

/** Returns what completes a pod with what the rest of the input says about it. */
function podCompleter(coverage: Coverage, messages: readonly SchedulerMessage[]): (pod: Pod) => Pod {
  const covered = new Set(coverage.pod === 'all' ? [] : coverage.pod);
  const latest = new Map(messages.map(({ pod, text }) => [pod, text]));
  return (pod) => {
    const seesSiblings =
      !pod.unknown.includes('namespace') && (coverage.pod === 'all' || covered.has(pod.namespace));
    const waits =
      pod.status === 'Pending' && pod.nodeName === null && pod.schedulerMessage === '' && isActive(pod);
    const message = waits ? latest.get(pod.key) : undefined;
    const unknown = pod.unknown.filter(
      (fact) => !(fact === 'siblings' && seesSiblings) && !(fact === 'node' && message),
    );
    if (unknown.length === pod.unknown.length && !message) return pod;
    return { ...pod, schedulerMessage: message ?? pod.schedulerMessage, unknown: orNone(unknown) };
  };
}

function asPrintedBy(version: string, { objects, olderStatuses }: Reading): readonly ClusterObject[] {
  if (!olderStatuses?.size) return objects;
  const minor = minorVersion(version);
  return objects.map((object) => {
    const older =
      object.type === 'pod' && olderStatuses.get(object.key)?.find((status) => minor <= status.minor);
    return older ? { ...object, status: older.status, restarts: older.restarts } : object;
  });
}

/** Adds inputs up. Of two records of one object the fuller wins, and takes what it lacks from the other. */
export function combineReadings(inputs: readonly Reading[]): Reading {
  const readings = resolveNamespaces(inputs);
  const coverage = sumCoverage(readings.map((reading) => reading.coverage));
  const stated = readings.findLast((reading) => reading.version !== '')?.version;
  const version = stated ?? newestKubelet(readings.flatMap(({ objects }) => objects));
  const schedulerMessages = readings.flatMap((reading) => reading.schedulerMessages);
  const records = readings.flatMap((reading) => asPrintedBy(version, reading));
  const placed = resolveUnnamedNodes(records, coverage.node === 'all');
  const complete = podCompleter(coverage, schedulerMessages);
  const unplaced =
    placed.length < records.length ? ['taints with no node name, as the other nodes are named'] : [];
  return {
    name: readings.map(({ name }) => name).join(', '),
    objects: resolveOwners(mergeAll(placed)).map((object) =>
      object.type === 'pod' ? complete(object) : object,
    ),
    coverage,
    version,
    locations: new Map(readings.flatMap(({ locations }) => [...locations])),
    problems: readings.flatMap(({ problems }) => problems),
    schedulerMessages,
    read: readings.flatMap(({ read }) => read),
    skipped: [...readings.flatMap(({ skipped }) => skipped), ...unplaced],
    olderStatuses: new Map<string, readonly OlderStatus[]>(
      version ? [] : readings.flatMap(({ olderStatuses = [] }) => [...olderStatuses]),
    ),
  };
}
