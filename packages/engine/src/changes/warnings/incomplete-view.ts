import { taintDifference } from '../node-difference.ts';
import { type WarningRule, warnAbout } from './warning.ts';

const UNSEEN = 'Not every pod on these nodes is in view, so more may be deleted than are listed here.';

export const incompleteView: WarningRule = ({ change, cluster, impact }) => {
  const evicts = change.nodes.some((node) =>
    taintDifference(node).added.some(({ effect }) => effect === 'NoExecute'),
  );
  if (!evicts) return [];
  const unplaced =
    !cluster.knowsPlacements() && [...cluster.pods.values()].some((pod) => pod.unknown.includes('node'));
  return [
    ...warnAbout(
      'incomplete-view',
      impact.unjudged,
      (names) => `The input lacks the tolerations of ${names}, or their order, so more may be deleted.`,
    ),
    ...(unplaced || !cluster.knows('pod')
      ? [{ code: 'incomplete-view' as const, message: UNSEEN, pods: [] }]
      : []),
  ];
};
