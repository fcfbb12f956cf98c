// Times the readers on large inputs. Each is read in a process of its own, so that its peak memory is its own.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeBytes, ReadError, readInput } from '@taintview/readers';
import { stringify } from 'yaml';
import { buildPod, runningStatus } from '../control-plane/index.ts';

const INDEX = 'INDEX';

/** About 13 kB as kubectl indents it, as a real pod is. */
function samplePod(): object {
  const env = Array.from({ length: 28 }, (_, index) => ({
    name: `SETTING_${index}`,
    value: `value-${index}`,
  }));
  const resources = { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '256Mi' } };
  const pod = buildPod(`shop/web-7c9d6b5f84-${INDEX}`, {
    labels: { app: 'web', 'pod-template-hash': '7c9d6b5f84' },
    metadata: {
      uid: INDEX,
      ownerReferences: [{ kind: 'ReplicaSet', name: 'web-7c9d6b5f84', controller: true }],
    },
    nodeName: 'node-1',
    containers: ['app', 'proxy'].map((name) => ({
      name,
      image: `registry.example/${name}:1`,
      env,
      resources,
    })),
    tolerations: ['not-ready', 'unreachable'].map((state) => ({
      key: `node.kubernetes.io/${state}`,
      operator: 'Exists',
      effect: 'NoExecute',
      tolerationSeconds: 300,
    })),
  });
  return { ...pod, status: runningStatus(pod) };
}

function copies(text: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => text.replaceAll(INDEX, `p${index}`));
}

function jsonDump(pods: number): string {
  const item = JSON.stringify(samplePod(), null, 4).replace(/^/gm, ' '.repeat(8));
  return `{\n    "items": [\n${copies(item, pods).join(',\n')}\n    ],\n    "kind": "List"\n}\n`;
}

function yamlDump(pods: number): string {
  const item = stringify([samplePod()], { indentSeq: false, aliasDuplicateObjects: false });
  return `apiVersion: v1\nitems:\n${copies(item, pods).join('')}kind: List\n`;
}

function table(pods: number): string {
  const row = `shop   web-7c9d6b5f84-${INDEX}   2/2   Running   3 (2h ago)   9d   10.42.0.8   node-1   <none>   <none>\n`;
  return copies(row, pods).join('');
}

function measure(path: string): string {
  const [started, before] = [performance.now(), process.cpuUsage()];
  let outcome = 'read';
  try {
    readInput({ name: path, text: decodeBytes(readFileSync(path)) }, { now: Date.now() });
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    outcome = 'refused';
  }
  const { user, system } = process.cpuUsage(before);
  const times = [(performance.now() - started) / 1e3, (user + system) / 1e6].map(
    (seconds) => `${seconds.toFixed(1)} s`,
  );
  return [outcome, ...times, `${Math.round((process.resourceUsage().maxRSS * 1024) / 1e6)} MB`].join(' | ');
}

function report(): void {
  const cases = [
    ['-o json', jsonDump, [1500, 15_000]],
    ['-o yaml', yamlDump, [200, 2000, 15_000]],
    ['-o wide', table, [15_000, 150_000]],
  ] as const;
  const folder = mkdtempSync(join(tmpdir(), 'taintview-readers-'));
  const path = join(folder, 'input');
  console.log(
    '| Form | Pods | Size | Outcome | Time | Processor time | Peak memory |\n|---|---|---|---|---|---|---|',
  );
  try {
    for (const [form, write, counts] of cases) {
      for (const pods of counts) {
        writeFileSync(path, write(pods));
        const result = execFileSync(
          process.execPath,
          [...process.execArgv, fileURLToPath(import.meta.url), path],
          { encoding: 'utf8' },
        );
        const size = `${(statSync(path).size / 1e6).toFixed(1)} MB`;
        console.log(`| \`${form}\` | ${pods.toLocaleString('en-US')} | ${size} | ${result.trim()} |`);
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [, , inputPath] = process.argv;
if (inputPath) console.log(measure(inputPath));
else report();
