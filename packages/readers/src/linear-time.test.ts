import { expect, test } from 'vitest';
import { ReadError } from './read-error.ts';
import { read } from './testing.ts';

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('');
const POD = 'kind: Pod\nmetadata: {name: p}\n';
const jsonPod = (index) =>
  JSON.stringify({ kind: 'Pod', metadata: { name: `p${index}` }, spec: { tolerations: [{ value: 1 }] } });

/** Ordinary inputs, and those made to draw out a search that starts over. */
const INPUTS = {
  'table rows': (size) => times(size, (index) => `ns${index} web-${index} 1/1 Running 0 1d\n`),
  'tables, each of its own namespace': (size) =>
    times(size, (index) => `kubectl get po -n n${index}\nNAME READY STATUS\na 1/1 Running\n`),
  'described pods': (size) => times(size, (index) => `Name: p${index}\nNamespace: a\nNode: <none>\n`),
  'JSON objects with mistakes, on one line': (size) => times(size, jsonPod),
  'a JSON List': (size) => `{"kind":"List","items":[${times(size, (index) => `${jsonPod(index)},\n`)}{}]}`,
  'YAML documents': (size) => times(size / 4, () => `${POD}---\n`),
  'YAML keys and aliases': (size) => `${POD}a: &a 1\n${times(size, (index) => `k${index}: *a\n`)}`,
  'YAML with no kind': (size) => times(size, (index) => `${' '.repeat(index % 20)}k${index}: v\n`),
  'blank lines and comments': (size) =>
    `${POD}${'\n# note\n'.repeat(size * 4)}Name: a${'\n'.repeat(size * 4)}`,
  'long runs of one character': (size) =>
    [' ', '1', 'a', '#', '>', '-', '/'].map((unit) => `Taints: ${unit.repeat(size * 20)}!\n`).join(''),
};

/** Processor time, and the least of several runs, so that a busy machine does not change the result. */
function workFor(text, repeats) {
  const runs = Array.from({ length: 2 }, () => {
    const before = process.cpuUsage();
    for (let run = 0; run < repeats; run++) {
      try {
        read(text);
      } catch (error) {
        if (!(error instanceof ReadError)) throw error;
      }
    }
    const { user, system } = process.cpuUsage(before);
    return user + system;
  });
  return Math.min(...runs);
}

const USUAL = 400;

// Quadratic work would give a ratio of ten.
test.each(Object.keys(INPUTS))(
  'ten times the input costs about as much as ten inputs: %s',
  (form) => {
    const once = workFor(INPUTS[form](10 * USUAL), 1);
    expect(once / workFor(INPUTS[form](USUAL), 10)).toBeLessThan(4);
  },
  120_000,
);
