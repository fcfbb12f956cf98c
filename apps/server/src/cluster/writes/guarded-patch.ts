import type { WriteOptions } from '@taintview/engine';
import type { RawObject } from '../resources.ts';
import type { Client } from '../transport/client.ts';
import { FIELD_MANAGER, isInDoubt, persist } from './persist.ts';

export interface Patch {
  readonly metadata?: object;
  readonly spec?: object;
}

/**
 * Reads an object and patches that very version, because a merge patch replaces a list whole and would undo
 * what others did in between. `patchFor` returns null when the object is already as it should be.
 */
export function guardedPatch<Raw extends RawObject>(
  client: Client,
  path: string,
  patchFor: (current: Raw) => Patch | null,
  options: WriteOptions,
): Promise<{ before: Raw; after: Raw }> {
  let beforeLostReply: Raw | undefined;
  return persist(client, options, async (write) => {
    const current = await client.json<Raw>({ path });
    const patch = patchFor(current);
    if (!patch) return { before: beforeLostReply ?? current, after: current };
    const { resourceVersion } = current.metadata;
    const body = { ...patch, metadata: { ...patch.metadata, resourceVersion } };
    const query = { fieldManager: FIELD_MANAGER, dryRun: options.dryRun && 'All' };
    try {
      return {
        before: current,
        after: await write(client.json<Raw>({ method: 'PATCH', path, query, body })),
      };
    } catch (error) {
      if (isInDoubt(error)) beforeLostReply = current;
      throw error;
    }
  });
}
