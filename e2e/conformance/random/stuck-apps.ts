import {
  type ApiClient,
  addNode,
  buildObject,
  buildPod,
  buildWorkload,
  type NodeOptions,
  type PodOptions,
  type RawObject,
  type RawTaint,
} from '../../control-plane/index.ts';
import type { Dice } from './dice.ts';
import { NODE_LABELS, randomLabels, randomNode, randomRequirement, ZONE } from './nodes.ts';
import { randomTaints, randomToleration } from './taints.ts';

/** An app of one pod, with nodes of its own, so that a fix for one app cannot help another. */
export interface StuckApp {
  name: string;
  nodes: NodeOptions[];
  object: RawObject;
}

const CORDON = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };
const CONTROL_PLANE = { key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' };

function closedNode(dice: Dice, app: string): NodeOptions {
  const node = randomNode(dice);
  const unschedulable = dice.chance(0.25);
  const taints: RawTaint[] = [
    ...randomTaints(dice, unschedulable ? 0 : 2, 3),
    ...(dice.chance(0.15) ? [CONTROL_PLANE] : []),
    ...(unschedulable ? [CORDON] : []),
  ];
  return { ...node, taints, unschedulable, labels: { ...node.labels, 'only-for': app } };
}

function randomSpec(dice: Dice, app: string): PodOptions {
  const nodeSelectorTerms = [{ matchExpressions: [randomRequirement(dice, NODE_LABELS)] }];
  const spread = {
    topologyKey: ZONE,
    maxSkew: 1,
    whenUnsatisfiable: 'DoNotSchedule',
    labelSelector: { matchLabels: { app } },
    nodeTaintsPolicy: dice.pick(['Honor', 'Ignore']),
  };
  return {
    labels: { app },
    nodeSelector: { 'only-for': app },
    requests: randomLabels(dice, { cpu: ['100m', '1', '2'], memory: ['128Mi', '1Gi', '3Gi'] }, 0.6),
    tolerations: dice.list(0, 2, () => randomToleration(dice, [undefined, 600])),
    affinity: dice.maybe(0.25, () => ({
      nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
    })),
    topologySpreadConstraints: dice.maybe(0.2, () => [spread]),
  };
}

function buildApp(dice: Dice, name: string, options: PodOptions): RawObject {
  const kind = dice.pick(['Pod', 'Deployment', 'Deployment', 'StatefulSet', 'ReplicaSet', 'Job']);
  if (kind === 'Pod') return buildPod(name, options);
  if (kind !== 'Job') return buildWorkload(kind, name, options);
  const { spec } = buildPod(name, { ...options, restartPolicy: 'Never' });
  return buildObject(kind, name, { spec: { template: { metadata: { labels: options.labels }, spec } } });
}

/** Most such apps fit none of their nodes, and for most of those a taint or a cordon is why. */
export function randomStuckApp(dice: Dice, name: string): StuckApp {
  const nodes = dice.list(2, 3, () => closedNode(dice, name));
  return { name, nodes, object: buildApp(dice, name, randomSpec(dice, name)) };
}

export async function addNodesOf(api: ApiClient, { name, nodes }: StuckApp): Promise<void> {
  for (const [index, node] of nodes.entries()) await addNode(api, `${name}-node-${index}`, node);
}
