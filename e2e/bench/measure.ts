import { readFileSync } from 'node:fs';

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** By nearest rank, so the result is always a value that was measured. */
export function percentile(samples: readonly number[], percent: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil((samples.length * percent) / 100) - 1] ?? Number.NaN;
}

/** Resident memory in MB, now and at its highest, as Linux counts it. Zero once the process has ended. */
export function memoryOf(pid: number): { now: number; peak: number } {
  const status = readOrEmpty(`/proc/${pid}/status`);
  const field = (name: string) =>
    (Number(new RegExp(`${name}:\\s+(\\d+)`).exec(status)?.[1] ?? 0) * 1024) / 1e6;
  return { now: field('VmRSS'), peak: field('VmHWM') };
}

function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

export interface Load {
  readonly ms: number;
  readonly peakMb?: number;
  /** Why it did not get to the end. */
  readonly stopped?: string | undefined;
}

export const medianLoad = (loads: readonly Load[]): Load =>
  loads.toSorted((a, b) => a.ms - b.ms)[Math.floor(loads.length / 2)] ?? { ms: Number.NaN };
