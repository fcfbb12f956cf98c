import { ClusterStore } from '@taintview/matching';
import { expect, test } from 'vitest';
import { NODES } from '../resources.ts';
import { Mirror } from './mirror.ts';

const node = (version, name = 'n') => ({
  metadata: { name, resourceVersion: `${version}`, labels: { version: `${version}` } },
});
const modified = (version) => [{ type: 'MODIFIED', object: node(version) }];

async function* list(version, ...items) {
  yield { metadata: { resourceVersion: `${version}` }, items };
}

async function mirrorAtEight() {
  const store = new ClusterStore();
  const mirror = new Mirror(store, NODES);
  await mirror.replace(list(8, node(8)), () => {});
  return { store, mirror, held: () => store.nodes.get('n')?.labels.version };
}

test('a watch that is behind our write does not take it back', async () => {
  const { mirror, held } = await mirrorAtEight();
  mirror.wrote(node(10), false);
  mirror.apply(modified(9));
  expect(held()).toBe('10');
  mirror.apply(modified(11));
  expect(held()).toBe('11');
});

test('a reply that comes late does not replace something newer', async () => {
  const { mirror, held } = await mirrorAtEight();
  mirror.wrote(node(12), false);
  mirror.wrote(node(11), false);
  expect(held()).toBe('12');
  mirror.apply(modified(14));
  mirror.wrote(node(13), false);
  expect(held()).toBe('14');
});

test('what we deleted is not brought back by an older event or list', async () => {
  const { mirror, held } = await mirrorAtEight();
  mirror.wrote(node(11), true);
  mirror.apply(modified(9));
  await mirror.replace(list(10, node(9)), () => {});
  expect(held()).toBeUndefined();
});

test('a list drops what vanished, but not what we wrote after it was taken', async () => {
  const { store, mirror } = await mirrorAtEight();
  mirror.wrote(node(12, 'newer'), false);
  await mirror.replace(list(10), () => {});
  expect([...store.nodes.keys()]).toEqual(['newer']);
});
