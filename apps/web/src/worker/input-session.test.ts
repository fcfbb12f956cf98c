import { MAX_INPUT_BYTES } from '@taintview/readers';
import { expect, test, vi } from 'vitest';
import { InputSession } from './input-session.ts';

const nodeFile = (name) =>
  new File(
    [JSON.stringify({ apiVersion: 'v1', kind: 'Node', metadata: { name }, spec: {} })],
    `${name}.json`,
  );

function open() {
  const onChange = vi.fn();
  const session = new InputSession({ now: () => 0, onChange });
  return { session, onChange, nodes: async () => (await session.answer('nodes', {})).nodes };
}

test('inputs add up, and each can be removed', async () => {
  const { session, nodes } = open();
  await session.add([nodeFile('a')]);
  const { loaded } = await session.add([nodeFile('b')]);
  expect(await nodes()).toEqual(['a', 'b']);

  expect(session.remove([loaded.inputs[0].id]).inputs).toMatchObject([{ name: 'b.json' }]);
  expect(await nodes()).toEqual(['b']);

  expect(session.remove([loaded.inputs[1].id])).toMatchObject({ inputs: [], hasObjects: false });
  expect(await nodes()).toEqual([]);
});

test('an unreadable file is named, and the files beside it are still read', async () => {
  const { session, nodes } = open();
  const { unreadable } = await session.add([new File(['{"kind": "Pod",\n oops'], 'cut.json'), nodeFile('a')]);
  expect(unreadable).toEqual([expect.stringMatching(/^cut\.json, line \d/)]);
  expect(await nodes()).toEqual(['a']);
});

test('an unreadable file leaves what-if changes in place', async () => {
  const { session, onChange } = open();
  await session.add([nodeFile('a')]);
  const change = { nodes: ['a'], taints: ['k=v:NoSchedule'] };
  await session.answer('apply', { ...change, plan: (await session.answer('preview', change)).plan });
  expect(onChange).toHaveBeenCalled();

  await session.add([new File(['no kubectl output'], 'letter.txt')]);
  expect((await session.answer('node', { name: 'a' })).taints).toMatchObject([{ taint: { key: 'k' } }]);
});

test('a file past the limit is refused without being read', async () => {
  const huge = { name: 'huge.json', size: MAX_INPUT_BYTES + 1, arrayBuffer: vi.fn() };
  const { unreadable } = await open().session.add([huge]);
  expect(unreadable).toEqual([expect.stringMatching(/^huge\.json: .*limit/)]);
  expect(huge.arrayBuffer).not.toHaveBeenCalled();
});

test('a scheduler message that repeats is explained once', async () => {
  const line = 'Warning FailedScheduling 0/2 nodes are available: 2 Insufficient cpu.\n';
  const { loaded } = await open().session.add([new File([line.repeat(3)], 'events.txt')]);
  expect(loaded).toMatchObject({ hasObjects: false, schedulerMessages: [{ clauses: [{ count: 2 }] }] });
});
