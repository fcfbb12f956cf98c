import type { Finding } from '@taintview/api';
import {
  candidateOfWorkload,
  formatTaint,
  groupBy,
  isActive,
  listSome,
  matchTaint,
  type Node,
  type PodGroup,
  placementOf,
  poolsOf,
  type Taint,
  toleratesHardTaints,
  tolerationOf,
  type Workload,
} from '@taintview/matching';
import { keysOf } from '../findings/collections.ts';
import { type Context, findingOf, type Rule } from '../findings/finding.ts';
import { appName, oneOrMany, someLines } from '../findings/words.ts';
import { changeFix } from '../fixes/change-fix.ts';
import { correctionFor } from '../fixes/correction.ts';
import { untoleratedOn } from '../placement/obstacles.ts';
import { type App, appOf } from '../subjects/app.ts';
import { isReservation } from '../taints/explain-taint.ts';
import { isSystemTaintKey } from '../taints/role-taints.ts';

/** Nodes on which an ordinary agent cannot run at all. */
const UNSUITED_KEYS = [
  'eks.amazonaws.com/compute-type',
  'virtual-kubelet.io/provider',
  'node.kubernetes.io/os',
];
const MAX_TOLERATIONS_OFFERED = 5;
const EVERYTHING = tolerationOf({ operator: 'Exists' });

interface Gap {
  readonly node: Node;
  readonly taints: readonly Taint[];
}

const isMeant = ({ taints }: Gap) =>
  taints.some(({ key }) => isSystemTaintKey(key) || UNSUITED_KEYS.includes(key));

function gapsOf({ candidate }: App, group: PodGroup, { cluster }: Context): Gap[] {
  const closed = poolsOf(cluster).filter(
    ({ taints }) => !toleratesHardTaints(candidate.shape.tolerations, taints),
  );
  if (closed.length === 0) return [];
  const served = new Set<string | null>();
  for (const pod of group.pods) if (isActive(pod)) served.add(pod.nodeName ?? pod.affinityNode);
  const { fits } = placementOf(
    { ...candidate, shape: { ...candidate.shape, tolerations: [EVERYTHING] } },
    cluster,
  );
  const gaps: Gap[] = [];
  for (const { nodes } of closed) {
    const open = nodes.filter((node) => !served.has(node.name) && fits(node));
    const taints = open[0] ? untoleratedOn(open[0], candidate) : [];
    // A node that is unwell, starting or leaving has a finding of its own.
    if (taints.every(isReservation)) for (const node of open) gaps.push({ node, taints });
  }
  return gaps;
}

function gapFinding(app: App, gaps: readonly Gap[], meant: boolean, context: Context): Finding {
  const nodes = keysOf(gaps.map(({ node }) => node)).sort();
  const kinds = [...groupBy(gaps, ({ taints }) => taints).values()];
  const shown = kinds.slice(0, MAX_TOLERATIONS_OFFERED);
  const taints = [
    ...new Map(shown.flatMap(([gap]) => gap.taints).map((taint) => [formatTaint(taint), taint])).values(),
  ];
  const names = listSome(taints.map(formatTaint));
  const { tolerations } = app.candidate.shape;
  const proposal = {
    title: `Let ${app.name} tolerate ${names}`,
    detail: `It then runs on ${listSome(shown.flat().map(({ node }) => node.name))} too.`,
    tolerations: correctionFor(tolerations, taints, context.cluster),
  };
  return findingOf('daemonset-gap', `${app.key}${meant ? ':system' : ''}`, {
    severity: meant ? 'info' : 'warning',
    summary: `${appName(app)} runs on each machine (it is a DaemonSet), but a keep-out mark (taint) keeps it off ${listSome(nodes)}${meant ? ', which is usually meant' : ''}.`,
    meaning:
      'A DaemonSet skips a node whose taint it does not tolerate, and says nothing: there is no Pending pod and no event. Whatever it provides, such as logs, metrics or storage, is missing there.',
    action: meant
      ? `Usually nothing. Add a toleration only if you want it on ${oneOrMany(nodes, 'that node', 'those nodes')} too.`
      : 'If it belongs there, add a toleration. If not, say so with a nodeSelector or node affinity.',
    evidence: someLines(
      kinds,
      (same) =>
        `${listSome(same.map(({ node }) => node.name))}: it does not tolerate ${listSome(same[0].taints.map(formatTaint))}.`,
    ),
    comparisons: taints.map((taint) => matchTaint(tolerations, taint)),
    prevention: 'When you add a taint, add its toleration to the DaemonSets that every node needs.',
    workload: app.key,
    nodes,
    fixes: [changeFix(app, proposal, context)],
  });
}

function gapFindings(group: PodGroup, workload: Workload, context: Context): Finding[] {
  const app = appOf(group, candidateOfWorkload(workload, context.cluster), []);
  if (app.candidate.shape.unknown.includes('tolerations')) return [];
  return [...groupBy(gapsOf(app, group, context), isMeant)].map(([meant, gaps]) =>
    gapFinding(app, gaps, meant, context),
  );
}

export const daemonSetGap: Rule = (context) =>
  context.cluster
    .groups()
    .filter(({ kind, namespace }) => kind === 'DaemonSet' && context.cluster.knows('pod', namespace))
    .flatMap((group) => (group.workload ? gapFindings(group, group.workload, context) : []));
