import type { RouteName, RouteOutput } from '@taintview/api';
import type { Transport } from '../api/transport.ts';
import { createStore } from '../lib/external-store.ts';
import { type AddResult, type LoadedInput, NOTHING_LOADED } from './protocol.ts';
import { ask, onWorkerChange } from './worker-client.ts';

const NO_CONTEXTS: RouteOutput<'contexts'> = { current: null, contexts: [] };

const loadedInput = createStore(NOTHING_LOADED);
export const useLoadedInput = loadedInput.use;

const answer = async (name: RouteName, input: unknown) =>
  name === 'contexts' ? NO_CONTEXTS : ask({ type: 'route', name, input });

/** Answers every route from the pasted input, without a request leaving the browser. */
export const pastedTransport: Transport = {
  id: 'pasted',
  call: answer as Transport['call'],
  subscribe: onWorkerChange,
};

/** The files go to the worker as handles, so their bytes never pass through the page. */
export async function addInputs(files: readonly File[]): Promise<AddResult> {
  const result = await ask<AddResult>({ type: 'add', files });
  loadedInput.set(result.loaded);
  return result;
}

export async function removeInputs(ids: readonly number[]): Promise<void> {
  loadedInput.set(await ask<LoadedInput>({ type: 'remove', ids }));
}
