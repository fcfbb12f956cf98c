import { ApiError } from '@taintview/api';
import type { Source } from '@taintview/engine';
import type { Node } from '@taintview/matching';
import { readObject } from '@taintview/readers';
import { NODES, PODS, pathOf, type RawObject, RESOURCES, type Resource } from '../resources.ts';
import type { Client } from '../transport/client.ts';
import { isRefusal, notKubernetes } from '../transport/errors.ts';
import { readHistory, recordChange } from './events.ts';
import { guardedPatch } from './guarded-patch.ts';
import { nodePatch, workloadPatch } from './patches.ts';
import { persist } from './persist.ts';

type Writer = Pick<Source, 'editNode' | 'editWorkload' | 'deletePod' | 'recordChange' | 'history'>;

/** `wrote` gets each object as the cluster now has it, so that the store need not wait for the watch. */
export function createWriter(
  client: Client,
  wrote: (resource: Resource, raw: RawObject, gone: boolean) => void,
): Writer {
  function readNode(raw: RawObject): Node {
    const node = readObject(raw, NODES.kind);
    if (node?.type !== 'node') throw notKubernetes(client.server);
    return node;
  }

  return {
    async editNode(name, edit, options) {
      const path = pathOf(NODES, null, name);
      const patchFor = (raw: RawObject) => nodePatch(readNode(raw), edit);
      const { before, after } = await guardedPatch(client, path, patchFor, options);
      if (!options.dryRun) wrote(NODES, after, false);
      const node = readNode(before);
      return { before: node, after: after === before ? node : readNode(after) };
    },

    async editWorkload(change, options) {
      const resource = resourceWithPods(change.kind);
      const path = pathOf(resource, change.namespace, change.name);
      const { after } = await guardedPatch(client, path, (raw) => workloadPatch(raw, change), options);
      if (!options.dryRun) wrote(resource, after, false);
    },

    async deletePod({ pod, uid }, options) {
      const [namespace = '', name] = pod.split('/');
      // Without a name, this path would delete every pod in the namespace.
      if (!namespace || !name || !uid)
        throw new ApiError(400, 'bad-request', `"${pod}" names no single pod.`);
      const path = pathOf(PODS, namespace, name);
      // The cluster ignores a dryRun in the query of a DELETE that has a body, and really deletes.
      const body = { preconditions: { uid }, dryRun: options.dryRun ? ['All'] : [] };
      const deleted = await persist(client, options, (write) =>
        write(client.json<RawObject>({ method: 'DELETE', path, body })).catch((error) => {
          // 409: the name now belongs to a new pod, so ours is gone too.
          if (!isRefusal(error, 404, 409)) throw error;
        }),
      );
      if (!deleted || options.dryRun) return;
      const { deletionGracePeriodSeconds, finalizers } = deleted.metadata;
      wrote(PODS, deleted, !deletionGracePeriodSeconds && !finalizers?.length);
    },

    recordChange: (node, entry) => recordChange(client, node, entry),
    history: (nodeName) => readHistory(client, nodeName),
  };
}

function resourceWithPods(kind: string): Resource {
  const resource = RESOURCES.find((candidate) => candidate.kind === kind);
  if (resource?.type === 'workload' || resource?.type === 'pod') return resource;
  throw new ApiError(400, 'bad-request', `Taintview cannot edit a ${kind}. Change it where it is defined.`);
}
