import type { SearchHit, SearchResult } from '@taintview/api';
import { type Cluster, nodeStatus, plural, taintIdentity } from '@taintview/matching';
import { taintColumns } from '../matrix/columns.ts';

const MOST_OF_EACH = 8;

/** Names that start with the text come first, and the scan ends once there are enough of those. */
function findIn<Item>(items: Iterable<Item>, text: string, textOf: (item: Item) => string): Item[] {
  const leading: Item[] = [];
  const others: Item[] = [];
  for (const item of items) {
    const haystack = textOf(item);
    const at = haystack.indexOf(text);
    if (at < 0) continue;
    if (at === 0 || haystack[at - 1] === '/') leading.push(item);
    else if (others.length <= MOST_OF_EACH) others.push(item);
    if (leading.length > MOST_OF_EACH) break;
  }
  return [...leading, ...others];
}

export function search(query: string, cluster: Cluster): SearchResult {
  const text = query.trim().toLowerCase();
  if (text === '') return { hits: [], more: false };
  const workloads = cluster.groups().filter(({ kind }) => kind !== 'Pod');
  const kinds: SearchHit[][] = [
    findIn(cluster.sortedNodes(), text, (node) => node.name).map((node) => ({
      type: 'node',
      id: node.name,
      label: node.name,
      detail: node.conditions.length > 0 ? nodeStatus(node) : '',
    })),
    findIn(taintColumns(cluster), text, ({ taint }) => taintIdentity(taint).toLowerCase()).map(
      ({ taint, nodes }) => ({
        type: 'taint',
        id: taintIdentity(taint),
        label: taintIdentity(taint),
        detail: `On ${plural(nodes.length, 'node')}`,
      }),
    ),
    findIn(workloads, text, (group) =>
      text.includes('/') ? `${group.namespace}/${group.name}` : group.name,
    ).map((group) => ({
      type: 'workload',
      id: group.key,
      label: group.name,
      detail: `${group.kind} in ${group.namespace}`,
    })),
    findIn(cluster.pods.values(), text, (pod) => pod.key).map((pod) => ({
      type: 'pod',
      id: pod.key,
      label: pod.name,
      detail: `${pod.status}, in ${pod.namespace}`,
    })),
  ];
  return {
    hits: kinds.flatMap((hits) => hits.slice(0, MOST_OF_EACH)),
    more: kinds.some((hits) => hits.length > MOST_OF_EACH),
  };
}
