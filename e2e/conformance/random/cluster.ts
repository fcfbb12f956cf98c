import {
  type ApiClient,
  addNamespace,
  addNode,
  buildObject,
  buildPod,
  ignoreStatus,
  keyOf,
  markRunning,
  type PodOptions,
  type RawPod,
} from '../../control-plane/index.ts';
import { randomResize, SANDBOXED } from './containers.ts';
import type { Dice } from './dice.ts';
import { NODE_NAMES, randomNode } from './nodes.ts';
import { NAMESPACES, randomNamespace, randomPod } from './pods.ts';
import { addRandomClaim, addRandomStorage } from './storage.ts';

const RESIDENT_COUNT = 36;

/** Draws again where validation refuses, as it does when a pod asks for less than its containers. */
async function drawValidPod(api: ApiClient, key: string, draw: () => PodOptions): Promise<RawPod> {
  for (let attempt = 1; ; attempt++) {
    const pod = buildPod(key, draw());
    const dryRun = api.request('POST', `/api/v1/namespaces/${pod.metadata.namespace}/pods?dryRun=All`, {
      body: pod,
    });
    if (await (attempt < 10 ? dryRun.catch(ignoreStatus(422)) : dryRun)) return pod;
  }
}

/** A pod that is on a node already, whether or not it belongs there: in any state. */
async function addResident(api: ApiClient, dice: Dice, name: string): Promise<void> {
  const state = dice.chance(0.55)
    ? 'Running'
    : dice.pick(['Resizing', 'Resizing', 'Pending', 'Succeeded', 'Failed', 'Terminating']);
  const pod = await drawValidPod(api, `${randomNamespace(dice)}/${name}`, () => ({
    ...randomPod(dice, { antiAffinity: 0.05 }),
    nodeName: dice.pick(NODE_NAMES),
    metadata: { finalizers: state === 'Terminating' ? ['example.com/hold'] : undefined },
  }));
  const key = keyOf(await api.create(pod));
  if (state === 'Running') await markRunning(api, key);
  else if (state === 'Resizing') await api.patch('Pod', key, { status: randomResize(dice, pod) }, 'status');
  else if (state === 'Terminating') await api.delete('Pod', key);
  else await api.patch('Pod', key, { status: { phase: state } }, 'status');
}

export async function addRandomCluster(api: ApiClient, dice: Dice): Promise<void> {
  for (const [name, labels] of Object.entries(NAMESPACES)) await addNamespace(api, name, labels);
  const runtimeClass = buildObject('RuntimeClass', SANDBOXED.name, {
    handler: 'sandbox',
    overhead: SANDBOXED.overhead,
  });
  await api.create(runtimeClass).catch(ignoreStatus(409));
  for (const name of NODE_NAMES) await addNode(api, name, randomNode(dice));
  await addRandomStorage(api, dice);
  for (let index = 0; index < RESIDENT_COUNT; index++) await addResident(api, dice, `resident-${index}`);
}

/** A pod that is yet to be created. Its volume claims are created here. */
export async function prepareRandomPod(api: ApiClient, dice: Dice, name: string): Promise<RawPod> {
  const namespace = randomNamespace(dice);
  const claims = dice.maybe(0.3, () => dice.list(1, 2, (index) => `${name}-data-${index}`)) ?? [];
  for (const claim of claims) await addRandomClaim(api, dice, namespace, claim);
  const volumes = claims.map((claimName) => ({ name: claimName, persistentVolumeClaim: { claimName } }));
  return drawValidPod(api, `${namespace}/${name}`, () => ({
    ...randomPod(dice, { antiAffinity: 0.2 }),
    volumes,
  }));
}
