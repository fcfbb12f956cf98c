import type { CheckRequest } from '@taintview/api';
import { decodeBytes } from '@taintview/readers';
import { createStore } from '../../lib/external-store.ts';
import { NODE_LIMIT } from '../../ui/placement.tsx';

/** Far more than any chart renders, and within what the server takes in one request. */
const MAX_MEGABYTES = 20;

export interface Manifests {
  readonly text: string;
  readonly files: readonly File[];
  readonly namespace: string;
}

/** Kept across pages and sources, so the same manifests can be checked against another cluster. */
export const manifestStore = createStore<Manifests>({ text: '', files: [], namespace: '' });

export const isEmpty = ({ text, files }: Manifests) => text.trim() === '' && files.length === 0;

/** A file dropped again has usually been corrected, so it takes the place of its namesake. */
export function withFiles(current: readonly File[], added: readonly File[]): File[] {
  return [...current.filter((file) => !added.some(({ name }) => name === file.name)), ...added];
}

async function readManifest(file: File) {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(
      `${file.name}: it has changed since it was chosen, or is a folder. Choose the file again.`,
    );
  });
  return { name: file.name, text: decodeBytes(new Uint8Array(bytes)) };
}

export async function requestOf({ text, files, namespace }: Manifests): Promise<CheckRequest> {
  const all = text.trim() ? [new File([text], 'Pasted text'), ...files] : files;
  if (all.reduce((bytes, { size }) => bytes + size, 0) > MAX_MEGABYTES * 1e6) {
    throw new Error(
      `This page checks up to ${MAX_MEGABYTES} MB at once. Check fewer files, or run taintview check.`,
    );
  }
  return {
    files: await Promise.all(all.map(readManifest)),
    namespace: namespace.trim() || undefined,
    nodeLimit: NODE_LIMIT,
  };
}
