import type { Change } from '@taintview/api';
import { type ClusterObject, type Coverage, FULL_COVERAGE } from '@taintview/matching';
import { PLAIN_SEAL } from './changes/plan.ts';
import { createSandboxSource, EMPTY_READING } from './sandbox/sandbox-source.ts';
import { createService } from './service.ts';

/** A service over a sandbox of these objects, with a clock that the test moves. */
export function aService(objects: readonly ClusterObject[], coverage: Coverage = FULL_COVERAGE) {
  const clock = { now: Date.UTC(2026, 0, 1) };
  const now = (): number => clock.now;
  const source = createSandboxSource({ ...EMPTY_READING, objects, coverage }, { now });
  const service = createService(source, { now, readOnly: false, seal: PLAIN_SEAL });
  const make = async (change: Change) =>
    service.apply({ ...change, plan: (await service.preview(change)).plan });
  return { service, source, store: source.store, clock, make };
}
