import type { Node } from './node.ts';
import type { Pod } from './pod.ts';
import { NONE, shapeOf } from './sharing.ts';
import type { Toleration } from './taint.ts';
import { type PodTemplate, type Workload, workloadKey } from './workload.ts';

export function tolerationOf(fields: Partial<Toleration>): Toleration {
  return { key: '', operator: '', value: '', effect: '', seconds: null, ...fields };
}

export function nodeOf(fields: Partial<Node> & Pick<Node, 'name'>): Node {
  return {
    type: 'node',
    uid: '',
    labels: {},
    annotations: {},
    taints: NONE,
    taintsWrittenAt: null,
    unschedulable: false,
    allocatable: {},
    conditions: NONE,
    createdAt: null,
    kubeletVersion: '',
    osImage: '',
    providerId: '',
    unknown: NONE,
    ...fields,
    key: fields.name,
  };
}

export function podOf(fields: Partial<Pod> & Pick<Pod, 'namespace' | 'name'>): Pod {
  return {
    type: 'pod',
    uid: '',
    labels: {},
    owner: null,
    shape: shapeOf({}),
    claims: NONE,
    affinityNode: null,
    nodeName: null,
    selfAssigned: false,
    mirror: false,
    phase: 'Pending',
    status: fields.phase ?? 'Pending',
    reason: '',
    message: '',
    ready: false,
    restarts: 0,
    trouble: null,
    schedulerMessage: '',
    disruption: '',
    createdAt: null,
    scheduledAt: null,
    deletedAt: null,
    unknown: NONE,
    ...fields,
    key: `${fields.namespace}/${fields.name}`,
  };
}

export function templateOf(fields: Partial<PodTemplate>): PodTemplate {
  return { labels: {}, shape: shapeOf({}), claims: NONE, makesClaims: false, nodeName: null, ...fields };
}

export function workloadOf(
  fields: Partial<Workload> & Pick<Workload, 'kind' | 'namespace' | 'name'>,
): Workload {
  return {
    type: 'workload',
    uid: '',
    owner: null,
    manager: null,
    selector: null,
    replicas: null,
    outcome: null,
    rollsOut: true,
    template: templateOf({}),
    ...fields,
    key: workloadKey(fields),
  };
}
