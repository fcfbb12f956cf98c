import type { Node } from '../model/node.ts';
import type { Taint } from '../model/taint.ts';
import { formatTaint } from '../taints/syntax.ts';
import { firstMatch, isHard } from '../taints/tolerates.ts';
import { listSome } from '../text/phrases.ts';
import { type Filter, notInInput } from './filter.ts';

export const taintToleration: Filter = {
  rule: 'TaintToleration',
  schedulerOnly: false,
  prepare({ shape, requiredNode }) {
    if (shape.unknown.includes('tolerations')) return notInInput('tolerations');
    // A pod that names its node meets only the kubelet, which looks at NoExecute alone.
    const binds = requiredNode === null ? isHard : (taint: Taint) => taint.effect === 'NoExecute';
    const stops = (taint: Taint): boolean => binds(taint) && !firstMatch(shape.tolerations, taint);
    const reason = (node: Node): string =>
      `It does not tolerate ${listSome(node.taints.filter(stops).map(formatTaint), 10)}`;
    return { checks: [{ reads: 'taints', passes: (node) => !node.taints.some(stops), reason }] };
  },
};
