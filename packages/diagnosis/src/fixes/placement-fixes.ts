import type { Fix } from '@taintview/api';
import {
  applyNodeEdit,
  type Candidate,
  editShape,
  formatTaint,
  listSome,
  type Node,
  placementOf,
  type Taint,
  type TolerationEdit,
  whatIf,
  withCordonMirrored,
} from '@taintview/matching';
import { keysOf } from '../findings/collections.ts';
import type { Context } from '../findings/finding.ts';
import { oneOrMany, sentences } from '../findings/words.ts';
import type { Obstacle } from '../placement/obstacles.ts';
import type { App } from '../subjects/app.ts';
import { explainTaint } from '../taints/explain-taint.ts';
import { isSystemTaintKey } from '../taints/role-taints.ts';
import { changeFix, type Proposal } from './change-fix.ts';
import { correctionFor } from './correction.ts';
import { type Opening, openingsOf } from './openings.ts';
import { tolerationChange } from './toleration-change.ts';

const MAX_FIXES = 4;
const MAX_OPENINGS_TRIED = 12;
const MAX_NODES_TRIED = 3;

const CORDON_CAVEAT = 'Someone cordoned the node, usually for maintenance. Check that it is over.';

const listTaints = (taints: readonly Taint[]) => listSome(taints.map(formatTaint));

/** The first node of the opening on which the candidate fits once that node alone is edited. */
function confirmedNode(
  candidate: Candidate,
  opening: Opening,
  remove: readonly Taint[],
  context: Context,
): Node | undefined {
  const edit = { add: [], remove, labels: {}, unschedulable: opening.uncordon ? false : undefined };
  return opening.nodes.slice(0, MAX_NODES_TRIED).find((node) => {
    const applied = applyNodeEdit(node, edit);
    const edited = opening.uncordon ? withCordonMirrored(applied) : applied;
    return placementOf(candidate, whatIf(context.cluster, { nodes: [edited] })).fits(edited);
  });
}

function candidateAfter(app: App, edit: TolerationEdit, context: Context): Candidate {
  if (app.location) return { ...app.candidate, shape: editShape(app.candidate.shape, edit) };
  return tolerationChange(app, edit, context).candidate;
}

function confirmedNodes(candidate: Candidate, opening: Opening, context: Context): Node[] {
  if (!opening.uncordon) return opening.nodes.filter(placementOf(candidate, context.cluster).fits);
  const node = confirmedNode(candidate, opening, [], context);
  return node ? [node] : [];
}

function tolerate(app: App, opening: Opening, context: Context): Proposal | null {
  const { taints, uncordon } = opening;
  if (taints.length === 0) return null;
  const tolerations = correctionFor(app.candidate.shape.tolerations, taints, context.cluster);
  const names = keysOf(confirmedNodes(candidateAfter(app, tolerations, context), opening, context));
  if (names.length === 0) return null;
  const step = tolerations.removeTolerations
    ? `Correct the toleration of ${app.name} to match`
    : `Let ${app.name} tolerate`;
  return {
    title: `${step} ${listTaints(taints)}${uncordon ? `, and uncordon ${names[0]}` : ''}`,
    detail: `It can then run on ${listSome(names)}. The taint still keeps other apps out.`,
    tolerations,
    node: uncordon ? { nodes: names, taints: [], unschedulable: false } : undefined,
    caveat:
      sentences(
        taints.some(({ key }) => isSystemTaintKey(key)) &&
          "The app would share a machine with the cluster's own software.",
        uncordon && CORDON_CAVEAT,
      ) || null,
  };
}

function openNode(app: App, opening: Opening, context: Context): Proposal | null {
  const { taints, uncordon } = opening;
  const node = confirmedNode(app.candidate, opening, taints, context);
  if (!node) return null;
  const infos = taints.map((taint) => explainTaint(taint, node, context.platform));
  if (infos.some(({ comesBack }) => comesBack === 'yes' || comesBack === 'refused')) return null;
  const removal = `Remove ${listTaints(taints)} from ${node.name}${uncordon ? ', and uncordon it' : ''}`;
  return {
    title: taints.length > 0 ? removal : `Uncordon ${node.name}`,
    detail: `${app.name} can then run on ${node.name}, and so can other apps. Nothing restarts.`,
    node: {
      nodes: [node.name],
      taints: taints.map(({ key, effect }) => `${key}:${effect}-`),
      ...(uncordon && { unschedulable: false }),
    },
    caveat: sentences(
      taints.length > 0 && `Someone set ${oneOrMany(taints, 'this taint', 'these taints')} for a reason.`,
      infos[0]?.comesBackDetail,
      uncordon && CORDON_CAVEAT,
    ),
  };
}

/** The smallest changes that give an app a node, each confirmed by the scheduler's rules. */
export function placementFixes(app: App, obstacles: readonly Obstacle[], context: Context): Fix[] {
  // On TrueNAS the taint itself is the fault.
  const ways = context.platform.id === 'truenas' ? [openNode] : [tolerate, openNode];
  const proposals: Proposal[] = [];
  for (const opening of openingsOf(obstacles, app.candidate, context).slice(0, MAX_OPENINGS_TRIED)) {
    if (proposals.length >= MAX_FIXES) break;
    proposals.push(...ways.flatMap((way) => way(app, opening, context) ?? []));
  }
  return proposals.slice(0, MAX_FIXES).map((proposal) => changeFix(app, proposal, context));
}
