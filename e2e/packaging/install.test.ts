import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from '@playwright/test';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import {
  addNode,
  buildPod,
  type ControlPlane,
  chromiumPath,
  kubernetesProgram,
  startControlPlane,
  toolProgram,
} from '../control-plane/index.ts';
import { scratchFolder, startForTest } from '../server/scratch.ts';
import { runTaintview } from '../server/start-taintview.ts';
import { ROOT, run } from './run.ts';

const scratch = scratchFolder();
const repository = join(scratch.path, 'repository');
// A user's shell has none of the variables that `npm test` and Vitest set.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config)|NODE_|VITEST)/.test(name)),
);
let plane: ControlPlane;
let browser: Browser;

/** The work tree as it is now, with nothing installed or built. */
async function makeRepository() {
  const files = (await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])).split(
    '\0',
  );
  for (const file of files.filter((file) => file && existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  const git = (...args) =>
    run('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: repository });
  await git('init');
  await git('add', '.');
  await git('commit', '--quiet', '--no-gpg-sign', '--message', 'Everything');
}

/** Gives the folder of the commands that it installs. */
async function installInEmptyFolder(name, spec) {
  const cwd = join(scratch.path, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{}');
  await run('npm', ['install', '--prefer-offline', spec], { cwd, env });
  expect(readdirSync(join(cwd, 'node_modules')).filter((entry) => !entry.startsWith('.'))).toEqual([
    'taintview',
  ]);
  return join(cwd, 'node_modules', '.bin');
}

async function expectMatrix(commands, node) {
  const PATH = [commands, dirname(node), process.env.PATH].join(delimiter);
  const app = await startForTest([], { command: ['taintview'], kubeconfig: plane.kubeconfig, env: { PATH } });
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(app.link);
  await page.getByRole('rowheader', { name: /packaged-pod/ }).waitFor();
  await page.getByRole('columnheader', { name: /packaged-node/ }).waitFor();
  await page.getByRole('gridcell', { name: /blocked/i }).waitFor();
  expect(errors).toEqual([]);
  await page.close();

  const kubectl = { command: [kubernetesProgram(plane.version, 'kubectl')], env: { PATH } };
  expect((await runTaintview(['taintview', '--help'], kubectl)).stdout).toMatch(/^Usage: kubectl taintview /);
}

beforeAll(async () => {
  await makeRepository();
  plane = await startControlPlane();
  await addNode(plane.api, 'packaged-node', { taints: ['app=database:NoSchedule'] });
  await plane.api.create(buildPod('default/packaged-pod'));
  browser = await chromium.launch({ executablePath: chromiumPath() });
});

afterAll(() => Promise.all([browser?.close(), plane?.stop()]));

// Each builds from nothing.
vi.setConfig({ testTimeout: 400_000 });

it('installs from a git URL, and shows a real cluster', async () => {
  await expectMatrix(
    await installInEmptyFolder('from-git', `git+${pathToFileURL(repository)}`),
    process.execPath,
  );
});

it('installs from the tarball, and shows a real cluster on Node 24', async () => {
  const [{ filename, files }] = JSON.parse(await run('npm', ['pack', '--json'], { cwd: repository, env }));
  const outsideDist = files.map(({ path }) => path).filter((path) => !/^(dist\/|README)/.test(path));
  expect(outsideDist).toEqual(['LICENSE', 'package.json']);
  await expectMatrix(
    await installInEmptyFolder('from-tarball', join(repository, filename)),
    toolProgram('node-24'),
  );
});

it('npm start serves the checkout, and the server ends when npm is stopped', async () => {
  const app = await startForTest([], {
    command: ['npm', 'start', '--', '--demo'],
    cwd: repository,
    env,
  });
  expect((await app.json('/api/v1/cluster')).origin).toBe('demo');
  await app.stop();
  await expect(fetch(`${app.url}/healthz`)).rejects.toThrow();
});
