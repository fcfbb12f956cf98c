import type { ClusterObject, ObjectType, WorkloadKind } from '@taintview/matching';
import { isRecord, type Json, record, text } from './json.ts';
import { readNode } from './node.ts';
import { readPod } from './pod.ts';
import { readBudget, readNamespaceObject, readRuntimeClass } from './policy.ts';
import { readClaim, readStorageClass, readVolume } from './storage.ts';
import { readWorkload } from './workload.ts';

interface KindReader {
  readonly type: ObjectType;
  readonly apiVersion: string;
  read(raw: Json, metadata: Json, name: string, minor: number): ClusterObject;
}

function workload(kind: WorkloadKind, apiVersion: string): [string, KindReader] {
  const read: KindReader['read'] = (raw, metadata, name) => readWorkload(kind, raw, metadata, name);
  return [kind, { type: 'workload', apiVersion, read }];
}

export const KINDS: ReadonlyMap<string, KindReader> = new Map([
  ['Node', { type: 'node', apiVersion: 'v1', read: readNode }],
  ['Pod', { type: 'pod', apiVersion: 'v1', read: readPod }],
  workload('Deployment', 'apps/v1'),
  workload('ReplicaSet', 'apps/v1'),
  workload('StatefulSet', 'apps/v1'),
  workload('DaemonSet', 'apps/v1'),
  workload('ReplicationController', 'v1'),
  workload('Job', 'batch/v1'),
  workload('CronJob', 'batch/v1'),
  ['PersistentVolumeClaim', { type: 'claim', apiVersion: 'v1', read: readClaim }],
  ['PersistentVolume', { type: 'volume', apiVersion: 'v1', read: readVolume }],
  ['StorageClass', { type: 'storageClass', apiVersion: 'storage.k8s.io/v1', read: readStorageClass }],
  ['Namespace', { type: 'namespace', apiVersion: 'v1', read: readNamespaceObject }],
  ['PodDisruptionBudget', { type: 'budget', apiVersion: 'policy/v1', read: readBudget }],
  ['RuntimeClass', { type: 'runtimeClass', apiVersion: 'node.k8s.io/v1', read: readRuntimeClass }],
]);

/** Custom resources reuse kind names, as Longhorn's Node does. Only their groups have a dot of their own. */
function isCustomResource(apiVersion: string, builtIn: string): boolean {
  return apiVersion.includes('.') && apiVersion.split('/')[0] !== builtIn.split('/')[0];
}

export function readerOf(raw: Json, kind = ''): KindReader | undefined {
  const reader = KINDS.get(text(raw.kind) || kind);
  return reader && !isCustomResource(text(raw.apiVersion), reader.apiVersion) ? reader : undefined;
}

/** 34 for `v1.34.3+k3s1`. An unknown version counts as the newest. */
export function minorVersion(version: string): number {
  return Number.parseInt(version.slice(version.indexOf('.') + 1), 10) || Number.POSITIVE_INFINITY;
}

/**
 * Cuts an API object down to the model. Null for other kinds, and for an object with no name.
 * `kind` serves list items, which lack their own. `version` is the API server's, and decides the STATUS text.
 */
export function readObject(raw: unknown, kind?: string, version = ''): ClusterObject | null {
  if (!isRecord(raw)) return null;
  const metadata = record(raw.metadata);
  const name = text(metadata.name) || text(metadata.generateName);
  return (name && readerOf(raw, kind)?.read(raw, metadata, name, minorVersion(version))) || null;
}
