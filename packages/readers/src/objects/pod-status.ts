import type { ContainerTrouble } from '@taintview/matching';
import { findBy, integer, isRecord, type Json, list, record, records, text } from './json.ts';
import { isSidecar } from './requests.ts';

export interface StatusColumns {
  status: string;
  restarts: number;
}

export function isConditionTrue(status: Json, type: string): boolean {
  return findBy(status.conditions, 'type', type)?.status === 'True';
}

function exitCode(terminated: Json): number {
  return integer(terminated.exitCode) ?? 0;
}

function endText(terminated: Json): string {
  const signal = integer(terminated.signal);
  return text(terminated.reason) || (signal ? `Signal:${signal}` : `ExitCode:${exitCode(terminated)}`);
}

function waitReason(container: Json): string {
  return text(record(record(container.state).waiting).reason);
}

/** Fills in the columns from the init containers, and says whether one of them still holds the pod up. */
function walkInitContainers(columns: StatusColumns, spec: Json, status: Json): boolean {
  for (const [index, container] of records(status.initContainerStatuses).entries()) {
    const { terminated } = record(container.state);
    columns.restarts += integer(container.restartCount) ?? 0;
    if (isRecord(terminated) && exitCode(terminated) === 0) continue;
    if (container.started === true && isSidecar(findBy(spec.initContainers, 'name', container.name)))
      continue;
    const reason = isRecord(terminated) ? endText(terminated) : waitReason(container);
    const progress = `${index}/${list(spec.initContainers).length}`;
    columns.status = `Init:${reason && (terminated || reason !== 'PodInitializing') ? reason : progress}`;
    return true;
  }
  return false;
}

function sidecarRestarts(spec: Json, status: Json): number {
  let restarts = 0;
  for (const container of records(status.initContainerStatuses)) {
    if (isSidecar(findBy(spec.initContainers, 'name', container.name))) {
      restarts += integer(container.restartCount) ?? 0;
    }
  }
  return restarts;
}

function walkContainers(columns: StatusColumns, status: Json, minor: number): void {
  const containers = records(status.containerStatuses);
  let running = false;
  let error = '';
  for (let index = containers.length - 1; index >= 0; index--) {
    const container = record(containers[index]);
    const state = record(container.state);
    columns.restarts += integer(container.restartCount) ?? 0;
    if (waitReason(container)) columns.status = waitReason(container);
    else if (isRecord(state.terminated)) {
      columns.status = endText(state.terminated);
      if (exitCode(state.terminated) !== 0) error = columns.status;
    } else if (container.ready === true && isRecord(state.running)) running = true;
  }
  if (columns.status !== 'Completed') return;
  if (running && isConditionTrue(status, 'Ready')) columns.status = 'Running';
  else if (error && minor >= 35) columns.status = error;
  else if (running) columns.status = 'NotReady';
}

/** STATUS and RESTARTS as the API server of Kubernetes 1.`minor` prints them for kubectl. */
export function statusColumns(spec: Json, status: Json, deleting: boolean, minor: number): StatusColumns {
  const phase = text(status.phase) || 'Pending';
  const columns = { status: text(status.reason) || phase, restarts: 0 };
  if (minor >= 26 && findBy(status.conditions, 'type', 'PodScheduled')?.reason === 'SchedulingGated') {
    columns.status = 'SchedulingGated';
  }
  const initializing = walkInitContainers(columns, spec, status);
  if (!initializing || (minor >= 28 && isConditionTrue(status, 'Initialized'))) {
    columns.restarts = sidecarRestarts(spec, status);
    walkContainers(columns, status, minor);
  }
  if (!deleting) return columns;
  if (status.reason === 'NodeLost') columns.status = 'Unknown';
  else if (minor < 31 || (phase !== 'Succeeded' && phase !== 'Failed')) columns.status = 'Terminating';
  return columns;
}

function troubleReason(container: Json): string {
  const { terminated } = record(container.state);
  if (isRecord(terminated)) return exitCode(terminated) === 0 ? '' : endText(terminated);
  const reason = waitReason(container);
  return reason === 'PodInitializing' || reason === 'ContainerCreating' ? '' : reason;
}

export function readTrouble(status: Json): ContainerTrouble | null {
  const container =
    records(status.initContainerStatuses).find(troubleReason) ??
    records(status.containerStatuses).find(troubleReason);
  if (!container) return null;
  return {
    container: text(container.name),
    reason: troubleReason(container),
    lastReason: text(record(record(container.lastState).terminated).reason),
  };
}
