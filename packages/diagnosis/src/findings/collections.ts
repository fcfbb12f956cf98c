import { compareText, type Pod } from '@taintview/matching';

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const byKey = (a: { readonly key: string }, b: { readonly key: string }) => compareText(a.key, b.key);

export const keysOf = (objects: readonly { readonly key: string }[]) => objects.map(({ key }) => key);

export function nodeNamesOf(pods: readonly Pod[]): string[] {
  return [...new Set(pods.map(({ nodeName }) => nodeName))].filter((name) => name !== null).sort();
}
