import { firstMatch, formatToleration, type Shape, type Taint, type Toleration } from '@taintview/matching';
import { commandOn } from '../commands/shell.ts';
import { findingOf, manualFix } from '../findings/finding.ts';
import { appName } from '../findings/words.ts';
import { type App, type AppRule, appFacts, appId } from '../subjects/app.ts';
import { UNREACHABLE } from '../taints/condition-taints.ts';

const DEAD_NODE: Taint = { key: UNREACHABLE.key, value: '', effect: 'NoExecute' };
const SHOULD_MOVE = ['Deployment', 'StatefulSet', 'ReplicaSet', 'ReplicationController'];

/** These must start before any node is ready, and their makers ship them this way. */
const SYSTEM_NAMESPACES = ['kube-system', 'calico-system', 'calico-apiserver', 'tigera-operator'];
const SYSTEM_NAMES = /(cilium-operator|tigera-operator|calico-typha|cloud-controller-manager)$/;

const isSystem = ({ namespace, name }: App) =>
  SYSTEM_NAMESPACES.includes(namespace) || SYSTEM_NAMES.test(name);

/** A blanket toleration does no such harm behind a timed one for dead nodes. */
function blanketOf({ tolerations }: Shape): Toleration | undefined {
  const match = firstMatch(tolerations, DEAD_NODE);
  return match?.key === '' && match.seconds === null ? match : undefined;
}

export const toleratesEverything: AppRule = {
  suspects: (shape) => blanketOf(shape) !== undefined,
  examine(app, { platform }) {
    const blanket = blanketOf(app.candidate.shape);
    if (!blanket || !SHOULD_MOVE.includes(app.kind)) return [];
    const cure = 'Replace the toleration that has no key with one for each taint that the app really needs.';
    const edit = commandOn(platform, 'edit', [app.kind.toLowerCase(), app.name], ['-n', app.namespace]);
    return [
      findingOf('tolerates-everything', appId(app), {
        severity: isSystem(app) ? 'info' : 'warning',
        summary: isSystem(app)
          ? `${appName(app)} tolerates every taint, which is usual for the cluster's own software.`
          : `${appName(app)} tolerates every taint, so it will not leave a node that dies.`,
        meaning:
          'Kubernetes moves apps off a dead machine (node) by putting a keep-out mark (taint) on it. A toleration with no key matches that taint too, so the app stays there and no replacement starts.',
        action: isSystem(app)
          ? 'Nothing needs doing. Such software has to start before the nodes are ready.'
          : cure,
        evidence: [`It has the toleration ${formatToleration(blanket)}, with no key and no time limit.`],
        prevention: 'Keep tolerate-everything for DaemonSets, which belong on every node.',
        ...appFacts(app),
        fixes: isSystem(app)
          ? []
          : [manualFix('Tolerate only what it needs', cure, app.location ? [] : [edit])],
      }),
    ];
  },
};
