import { existsSync, mkdirSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { binOf, node, OFF_STDOUT, ROOT } from './run.js';
import { install, sourcesChangedAt } from './workspace.js';

export const DIST = join(ROOT, 'dist');
export const BIN_NAME = 'taintview.js';

export async function buildIfNeeded(outDir = DIST) {
  const builtAt = statSync(join(outDir, BIN_NAME), { throwIfNoEntry: false })?.mtimeMs;
  if (builtAt === undefined || builtAt < sourcesChangedAt()) await build(outDir);
}

/**
 * Builds beside `outDir` and then swaps, so a failed build leaves the last good one in place.
 * @param {string} outDir
 */
export async function build(outDir) {
  install();
  const startedAt = new Date();
  const staging = `${outDir}.${process.pid}.tmp`;
  const fresh = join(staging, 'fresh');
  mkdirSync(fresh, { recursive: true });
  process.once('exit', () => rmSync(staging, { recursive: true, force: true }));

  console.error('Building Taintview…');
  const viteArgs = [
    'build',
    'apps/web',
    '--outDir',
    join(fresh, 'web'),
    '--emptyOutDir',
    '--logLevel',
    'warn',
  ];
  // A test runner's NODE_ENV would give the development build of React.
  node(binOf('apps/web', 'vite'), viteArgs, {
    ...OFF_STDOUT,
    env: { ...process.env, NODE_ENV: 'production' },
  });
  // Imported late, since esbuild is there only after the install.
  const { bundleServer } = await import('./bundle-server.js');
  await bundleServer(fresh);
  utimesSync(join(fresh, BIN_NAME), startedAt, startedAt);

  if (existsSync(outDir)) renameSync(outDir, join(staging, 'old'));
  renameSync(fresh, outDir);
  rmSync(staging, { recursive: true });
}
