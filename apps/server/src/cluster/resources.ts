import type { ObjectType } from '@taintview/matching';

/** One kind of object in the Kubernetes API, and the type that the store files it under. */
export interface Resource {
  readonly kind: string;
  readonly type: ObjectType;
  readonly apiVersion: string;
  /** The plural, as in URLs and RBAC rules. */
  readonly name: string;
  readonly namespaced: boolean;
}

const CLUSTER_WIDE: readonly ObjectType[] = ['node', 'volume', 'storageClass', 'namespace', 'runtimeClass'];

function resource(type: ObjectType, apiVersion: string, kind: string): Resource {
  const name = `${kind.toLowerCase()}${kind.endsWith('s') ? 'es' : 's'}`;
  return { type, apiVersion, kind, name, namespaced: !CLUSTER_WIDE.includes(type) };
}

export const NODES = resource('node', 'v1', 'Node');
export const PODS = resource('pod', 'v1', 'Pod');

export const RESOURCES: readonly Resource[] = [
  NODES,
  PODS,
  resource('workload', 'apps/v1', 'Deployment'),
  resource('workload', 'apps/v1', 'ReplicaSet'),
  resource('workload', 'apps/v1', 'StatefulSet'),
  resource('workload', 'apps/v1', 'DaemonSet'),
  resource('workload', 'batch/v1', 'Job'),
  resource('workload', 'batch/v1', 'CronJob'),
  resource('workload', 'v1', 'ReplicationController'),
  resource('claim', 'v1', 'PersistentVolumeClaim'),
  resource('volume', 'v1', 'PersistentVolume'),
  resource('storageClass', 'storage.k8s.io/v1', 'StorageClass'),
  resource('namespace', 'v1', 'Namespace'),
  resource('budget', 'policy/v1', 'PodDisruptionBudget'),
  resource('runtimeClass', 'node.k8s.io/v1', 'RuntimeClass'),
];

/** The path of one object or, with no name, of all in a namespace or in the cluster. */
export function pathOf(of: Resource, namespace: string | null, name?: string): string {
  return [
    of.apiVersion === 'v1' ? '/api/v1' : `/apis/${of.apiVersion}`,
    ...(namespace === null ? [] : ['namespaces', encodeURIComponent(namespace)]),
    of.name,
    ...(name === undefined ? [] : [encodeURIComponent(name)]),
  ].join('/');
}

/** As much of an API object as is read here. The readers take the rest. */
export interface RawObject {
  readonly metadata: {
    readonly resourceVersion: string;
    readonly namespace?: string;
    readonly deletionGracePeriodSeconds?: number;
    readonly finalizers?: readonly string[];
  };
}
