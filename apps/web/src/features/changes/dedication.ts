import type { Change } from '@taintview/api';
import { formatTaint, type Taint } from '@taintview/matching';
import { workloadRef } from '../../lib/ids.ts';

/** A taint keeps others out, but draws nobody in. That takes a label, and a selector for it. */
export function dedication(nodes: readonly string[], taint: Taint, workloads: readonly string[]): Change {
  const { key, value, effect } = taint;
  return {
    nodes,
    taints: [formatTaint(taint)],
    labels: [`${key}=${value}`],
    workloads: workloads.map((id) => ({
      ...workloadRef(id),
      addTolerations: [{ key, operator: 'Equal', value, effect, seconds: null }],
      nodeSelector: { [key]: value },
    })),
  };
}
