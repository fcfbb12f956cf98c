import { type ApiClient, buildObject, type Fields } from '../../control-plane/index.ts';
import type { Dice } from './dice.ts';
import { NODE_NAMES, randomLabels, randomNodeTerms, ZONE } from './nodes.ts';

const waiting = { volumeBindingMode: 'WaitForFirstConsumer' };
const CLASSES = {
  local: { ...waiting, provisioner: 'kubernetes.io/no-provisioner' },
  anywhere: { ...waiting, provisioner: 'example.com/disks' },
  zonal: {
    ...waiting,
    provisioner: 'example.com/disks',
    allowedTopologies: [{ matchLabelExpressions: [{ key: ZONE, values: ['east', 'north'] }] }],
  },
  immediate: { provisioner: 'example.com/disks' },
};

const randomClass = (dice: Dice) => dice.pick(['local', 'local', 'local', ...Object.keys(CLASSES)]);
const randomMode = (dice: Dice) => dice.maybe(0.1, () => 'Block');

/** The scheduler chooses at random between free volumes of one size, so each differs by its number in bytes. */
function randomSize(dice: Dice, name: string): string {
  const bytes = dice.pick([2 ** 30, 2e9, 5 * 2 ** 30]);
  return String(bytes + Number(/^free-(\d+)$/.exec(name)?.[1] ?? 0));
}

async function addVolume(api: ApiClient, dice: Dice, name: string, claimRef?: Fields): Promise<void> {
  const spec = {
    storageClassName: randomClass(dice),
    capacity: { storage: randomSize(dice, name) },
    accessModes: dice.pick([['ReadWriteOnce'], ['ReadWriteOnce', 'ReadWriteMany']]),
    volumeMode: randomMode(dice),
    hostPath: { path: `/volumes/${name}` },
    nodeAffinity: dice.maybe(0.9, () => ({ required: randomNodeTerms(dice) })),
    claimRef,
  };
  const labels = randomLabels(dice, { speed: ['fast', 'slow'] }, 0.7);
  await api.create(buildObject('PersistentVolume', name, { metadata: { labels }, spec }));
  const phase = dice.chance(0.9) ? 'Available' : 'Released';
  await api.patch('PersistentVolume', name, { status: { phase } }, 'status');
}

/** The classes, and some volumes that no claim has yet. No controller runs, so they stay that way. */
export async function addRandomStorage(api: ApiClient, dice: Dice): Promise<void> {
  for (const [name, fields] of Object.entries(CLASSES))
    await api.create(buildObject('StorageClass', name, fields));
  for (const name of dice.list(3, 8, (index) => `free-${index}`)) await addVolume(api, dice, name);
}

const STATES = ['bound', 'bound', 'bound', 'waiting', 'waiting', 'waiting', 'waiting', 'reserved'] as const;
const ODD_STATES = ['missing', 'deleting', 'lost', 'half-bound', 'provisioning'] as const;

export async function addRandomClaim(
  api: ApiClient,
  dice: Dice,
  namespace: string,
  name: string,
): Promise<void> {
  const state = dice.chance(0.8) ? dice.pick(STATES) : dice.pick(ODD_STATES);
  if (state === 'missing') return;
  const key = `${namespace}/${name}`;
  const isBound = state === 'bound' || state === 'lost';
  const annotations = {
    'pv.kubernetes.io/bind-completed': isBound ? 'yes' : undefined,
    'volume.kubernetes.io/selected-node': state === 'provisioning' ? dice.pick(NODE_NAMES) : undefined,
  };
  const spec = {
    storageClassName: randomClass(dice),
    resources: { requests: { storage: dice.pick(['1Gi', '1Gi', '2Gi']) } },
    accessModes: [dice.chance(0.8) ? 'ReadWriteOnce' : 'ReadWriteMany'],
    volumeMode: randomMode(dice),
    selector: dice.maybe(0.15, () => ({ matchLabels: { speed: 'fast' } })),
    volumeName: isBound || state === 'half-bound' ? name : undefined,
  };
  await api.create(buildObject('PersistentVolumeClaim', key, { metadata: { annotations }, spec }));
  if (['bound', 'half-bound', 'reserved'].includes(state))
    await addVolume(api, dice, name, { namespace, name });
  if (state === 'lost')
    await api.patch('PersistentVolumeClaim', key, { status: { phase: 'Lost' } }, 'status');
  // Its protection finalizer keeps it.
  if (state === 'deleting') await api.delete('PersistentVolumeClaim', key);
}
