import { expect, test } from 'vitest';
import { readPage } from './page.ts';

const metadata = { resourceVersion: '7', continue: 'next' };
const item = (name, spec = {}) => ({ metadata: { name }, spec });

test.each([
  ['no items', []],
  ['plain items', [item('a'), item('b'), item('c')]],
  [
    'lists of objects inside items',
    [item('a', { claims: [item('x'), item('y')] }), item('b', { claims: [item('x'), item('y')] })],
  ],
  [
    'JSON and wide characters inside strings',
    [item('a', { note: JSON.stringify({ items: [item('ü'), item('日本')] }) }), item('b')],
  ],
  [
    'items that start with their kind',
    [{ kind: 'Pod', ...item('a') }, { kind: 'Pod', ...item('b') }, item('c')],
  ],
])('a page with %s reads the same in any layout', (_, items) => {
  const layouts = [
    `${JSON.stringify({ kind: 'List', metadata, items })}\n`,
    JSON.stringify({ items, kind: 'List', metadata }),
    JSON.stringify({ metadata, items }, null, 2),
  ];
  for (const text of layouts) {
    const page = readPage(Buffer.from(text), JSON.parse);
    expect([page.metadata, [...page.items]]).toEqual([metadata, items]);
  }
});
