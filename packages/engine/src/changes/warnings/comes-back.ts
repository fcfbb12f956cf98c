import { explainTaint } from '@taintview/diagnosis';
import { formatTaint, groupBy, listSome, namesTaint, withControllerTaints } from '@taintview/matching';
import { taintDifference } from '../node-difference.ts';
import type { Situation, WarningRule } from './warning.ts';

function undoneEdits({ change, platform }: Situation): { node: string; what: string; why: string }[] {
  return change.nodes.flatMap((node) => {
    const { added, removed } = taintDifference(node);
    const settled = withControllerTaints(node.after);
    const returning = removed
      .filter((taint) => node.edit.remove.some((removal) => namesTaint(removal, taint)))
      .map((taint) => ({ taint, info: explainTaint(taint, node.after, platform) }))
      .filter(({ info }) => info.comesBack === 'yes' || info.comesBack === 'refused')
      .map(({ taint, info }) => ({
        what: `Removing ${formatTaint(taint)} from`,
        why: `${info.comesBackDetail} ${info.realFix}`,
      }));
    const dropped = added
      .filter((taint) => !settled.taints.some((own) => namesTaint(taint, own)))
      .map((taint) => ({
        what: `Adding ${formatTaint(taint)} to`,
        why: "The node controller owns this taint, and removes it unless the node's state calls for it. To keep pods off, cordon the node or use a key of your own.",
      }));
    return [...returning, ...dropped].map((undone) => ({ node: node.before.name, ...undone }));
  });
}

export const comesBack: WarningRule = (situation) =>
  Array.from(
    groupBy(undoneEdits(situation), ({ what }) => what),
    ([what, edits]) => ({
      code: 'comes-back',
      message: `${what} ${listSome(edits.map(({ node }) => node))} will not last. ${edits[0].why}`,
      pods: [],
    }),
  );
