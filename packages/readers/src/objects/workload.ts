import {
  type LabelSelector,
  labelsOf,
  type PodTemplate,
  type Workload,
  type WorkloadKind,
  workloadKey,
} from '@taintview/matching';
import { dig, EMPTY, integer, isRecord, type Json, list, record, records, text, textMap } from './json.ts';
import { readManager } from './manager.ts';
import { readNamespace, readOwner } from './metadata.ts';
import { isConditionTrue } from './pod-status.ts';
import { readLabelSelector, readMatchLabels } from './selectors.ts';
import { readClaimNames, readNodeAffinity, readShape } from './shape.ts';

function templatePath(kind: string): readonly string[] {
  return kind === 'CronJob' ? ['spec', 'jobTemplate', 'spec', 'template'] : ['spec', 'template'];
}

export function podSpecPath(kind: string): readonly string[] {
  return kind === 'Pod' ? ['spec'] : [...templatePath(kind), 'spec'];
}

function readTemplate(template: Json, hasClaimTemplates: boolean): PodTemplate {
  const spec = record(template.spec);
  return {
    labels: labelsOf(textMap(record(template.metadata).labels)),
    shape: readShape(spec, EMPTY, readNodeAffinity(spec)),
    claims: readClaimNames(spec),
    makesClaims: hasClaimTemplates || records(spec.volumes).some((volume) => isRecord(volume.ephemeral)),
    nodeName: text(spec.nodeName) || null,
  };
}

function readSelector(kind: WorkloadKind, raw: unknown): LabelSelector | null {
  return kind === 'ReplicationController' && isRecord(raw) ? readMatchLabels(raw) : readLabelSelector(raw);
}

/** A suspended Job or CronJob wants no pods. */
function readReplicas(kind: WorkloadKind, spec: Json): number | null {
  if (kind === 'Job' || kind === 'CronJob') return spec.suspend === true ? 0 : null;
  return kind === 'DaemonSet' ? null : (integer(spec.replicas) ?? 1);
}

/** SuccessCriteriaMet and FailureTarget settle the outcome while the last pods are still stopping. */
function readOutcome(status: Json): Workload['outcome'] {
  if (isConditionTrue(status, 'Failed') || isConditionTrue(status, 'FailureTarget')) return 'failed';
  return isConditionTrue(status, 'Complete') || isConditionTrue(status, 'SuccessCriteriaMet')
    ? 'complete'
    : null;
}

function rollsOut(kind: WorkloadKind, spec: Json): boolean {
  if (kind === 'Deployment') return spec.paused !== true;
  return (kind === 'StatefulSet' || kind === 'DaemonSet') && record(spec.updateStrategy).type !== 'OnDelete';
}

export function readWorkload(kind: WorkloadKind, raw: Json, metadata: Json, name: string): Workload {
  const spec = record(raw.spec);
  const namespace = readNamespace(metadata);
  return {
    type: 'workload',
    key: workloadKey({ namespace, kind, name }),
    kind,
    namespace,
    name,
    uid: text(metadata.uid),
    owner: readOwner(metadata),
    manager: readManager(metadata),
    selector: readSelector(kind, spec.selector),
    replicas: readReplicas(kind, spec),
    outcome: kind === 'Job' ? readOutcome(record(raw.status)) : null,
    rollsOut: rollsOut(kind, spec),
    template: readTemplate(record(dig(raw, templatePath(kind))), list(spec.volumeClaimTemplates).length > 0),
  };
}
