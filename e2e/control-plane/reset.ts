import { type ApiClient, ignoreStatus } from './api-client.ts';
import { type Kind, keyOf } from './objects.ts';
import { waitFor } from './wait-for.ts';

/** Owners come before what they own, so that little is created again. */
const KINDS_TO_DELETE: Kind[] = [
  'CronJob',
  'Job',
  'Deployment',
  'ReplicaSet',
  'StatefulSet',
  'DaemonSet',
  'PodDisruptionBudget',
  'Pod',
  'PersistentVolumeClaim',
  'PersistentVolume',
  'StorageClass',
  'Node',
];

/** Returns how many objects there were. */
async function deleteEvery(api: ApiClient, kind: Kind): Promise<number> {
  const objects = await api.list(kind);
  for (const object of objects.filter(({ metadata }) => metadata.finalizers?.length)) {
    await api.patch(kind, keyOf(object), { metadata: { finalizers: null } }).catch(ignoreStatus(404));
  }
  for (const namespace of new Set(objects.map(({ metadata }) => metadata.namespace))) {
    await api.deleteAll(kind, namespace);
  }
  return objects.length;
}

export async function resetCluster(api: ApiClient): Promise<void> {
  await waitFor('the cluster to be empty', async () => {
    let found = 0;
    for (const kind of KINDS_TO_DELETE) found += await deleteEvery(api, kind);
    return found === 0;
  });
  await deleteEvery(api, 'Event');
}
