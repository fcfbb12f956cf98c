import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readInput } from '../read-input.ts';
import { apiObject, NOW, read } from '../testing.ts';

const chart = readFileSync(new URL('../fixtures/chart.yaml', import.meta.url), 'utf8');
const livePod = (name, namespace, metadata = {}) =>
  apiObject('Pod', name, { metadata: { namespace, uid: name, ...metadata }, spec: {} });
const listOf = (items, metadata = {}) => ({ apiVersion: 'v1', items, kind: 'List', metadata });
const [a, b] = [livePod('a', 'one'), livePod('b', 'two')];
const json = (value) => JSON.stringify(value, null, 4);

test("a chart's output gives its workloads, where each starts, and what was skipped", () => {
  const reading = readInput({ name: 'chart.yaml', text: chart }, { now: NOW, namespace: 'edge' });
  const shape = { tolerations: [{ key: 'site' }], requests: { cpu: 500 }, unknown: [] };
  expect(reading).toMatchObject({
    objects: [{ key: 'edge/DaemonSet/relay', template: { labels: { app: 'relay', tier: 'edge' }, shape } }],
    problems: [],
    skipped: ['1 Service object'],
  });
  expect(reading.locations.get('workload:edge/DaemonSet/relay')).toEqual({ file: 'chart.yaml', line: 11 });
});

test.each([
  ['a JSON List', json(listOf([a, b]))],
  [
    'a PodList whose items have no kind',
    json({ kind: 'PodList', items: [a, b].map(({ kind, ...rest }) => rest) }),
  ],
  ['a bare JSON array', json([a, b])],
  ['JSON objects in a row', JSON.stringify(a) + json(b)],
  ['Lists within a List', json(listOf([listOf([a]), listOf([b])]))],
  ['a YAML List', stringify(listOf([a, b]), { indentSeq: false })],
  ['a bare YAML sequence', stringify([a, b])],
  ['two YAML outputs with no separator', stringify(a) + stringify(b)],
  [
    'YAML in flow style',
    `---\n${stringify(a, { collectionStyle: 'flow', lineWidth: 20 })}---\n{kind: Pod, metadata: {name: b, namespace: two}}`,
  ],
  ['YAML and JSON with prose between', `${stringify(a)}\nNote: this one fails:\n${json(b)} Any idea?`],
])('%s is read', (_, text) => {
  expect(read(text).objects.map(({ key }) => key)).toEqual(['one/a', 'two/b']);
});

test.each([false, true])(
  'a YAML List too large to parse at once keeps its lines, with indented items %s',
  (indentSeq) => {
    const items = Array.from({ length: 300 }, (_, index) =>
      livePod(`p${index}`, 'one', { annotations: { pad: 'x'.repeat(900) } }),
    );
    const text = stringify(listOf(items), { indentSeq });
    const { objects, locations, coverage } = read(text);
    expect([objects.length, coverage]).toEqual([300, { pod: ['one'] }]);
    expect(locations.get('pod:one/p299').line).toBe(
      text.split('\n').findLastIndex((line) => line.includes('- kind: Pod')) + 1,
    );
  },
);

const owned = livePod('c', 'one', { ownerReferences: [{ kind: 'ReplicaSet', name: 'r', controller: true }] });
const workload = (kind, name) => apiObject(kind, name, { metadata: { namespace: 'one' } });
test.each([
  ['pods of several namespaces', '', listOf([a, b]), { pod: 'all' }],
  ['pods of one namespace', '', listOf([a]), { pod: ['one'] }],
  ['pods of one namespace after -A', '$ kubectl get pods -A -o json', listOf([a]), { pod: 'all' }],
  ['nodes', '', listOf([apiObject('Node', 'n')]), { node: 'all' }],
  [
    'pods with all their owners',
    '',
    listOf([owned, workload('ReplicaSet', 'r')]),
    { pod: ['one'], workload: ['one'] },
  ],
  ['pods with only some workloads', '', listOf([owned, workload('Deployment', 'd')]), { pod: ['one'] }],
  ['a selection', '$ kubectl get pods -l app=a -o json', listOf([a]), {}],
  ['one page', '', listOf([a], { continue: 'next' }), {}],
  ['manifests', '', listOf([apiObject('Pod', 'p')]), {}],
])('a List of %s covers what it should', (_, prompt, list, coverage) => {
  expect(read(prompt, json(list)).coverage).toEqual(coverage);
});

test('one pod alone says nothing of its siblings', () => {
  expect(read(json(a)).objects[0].unknown).toEqual(['siblings']);
  expect(read(json(listOf([a]))).objects[0].unknown).toEqual([]);
});

test('a workload with no template has an unknown spec, not an empty one', () => {
  expect(read(json(workload('Deployment', 'd'))).objects[0].template.shape.unknown).toContain('tolerations');
});

test('YAML that is commented out beside other YAML stays out', () => {
  const hidden = stringify(b).replace(/^/gm, '# ');
  expect(read(stringify(a), '---', hidden).objects).toHaveLength(1);
});

test.each([
  [
    'a pod after head',
    [
      '$ kubectl get pod p -o yaml | head -4',
      'kind: Pod',
      'metadata: {name: p}',
      'spec:',
      '  containers: []',
    ],
  ],
  ['a live pod with no end', ['kind: Pod', 'metadata: {name: p, resourceVersion: "7"}', 'spec: {}']],
  ['a live node with no end', ['kind: Node', 'metadata: {name: a, resourceVersion: "7"}']],
])('%s has unknown tolerations or taints', (_, lines) => {
  const [object] = read(...lines).objects;
  expect((object.shape ?? object).unknown.join()).toMatch(/tolerations|taints/);
});

test('an amount that is no quantity makes the requests unknown', () => {
  const spec = { containers: [{ resources: { requests: { memory: '1GB' } } }] };
  expect(read(json(apiObject('Pod', 'p', { spec }))).objects[0].shape.unknown).toEqual(['requests']);
});

test.each([
  ['a fence on its own lines', `\`\`\`${stringify(a).trim()}\`\`\``],
  ['a here-document', `kubectl apply -f - <<EOF\n${stringify(a)}EOF\npod/a created`],
  ['a last word', `${stringify(a)}thanks`],
  ['an end marker', `${stringify(a)}...\n`],
  ['a broken log line', `${stringify(a)}\n{"level":"info","msg":"cut sh`],
  ['a sentence that starts like a field', `kind: of odd, see: this\n\nHere:\n${json(a)}`],
])('YAML or JSON with %s is read', (_, text) => {
  expect(read(text).objects).toMatchObject([{ key: 'one/a', shape: { unknown: [] } }]);
});
