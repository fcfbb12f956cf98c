import { compareText, type Pod } from '@taintview/matching';

export const byKey = (a: { readonly key: string }, b: { readonly key: string }) => compareText(a.key, b.key);

export const keysOf = (objects: readonly { readonly key: string }[]) => objects.map(({ key }) => key);

export function nodeNamesOf(pods: readonly Pod[]): string[] {
  return [...new Set(pods.map(({ nodeName }) => nodeName))].filter((name) => name !== null).sort();
}
