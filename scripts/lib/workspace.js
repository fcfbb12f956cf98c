import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { manifestIn, OFF_STDOUT, ROOT, run } from './run.js';

const INSTALLED_LOCKFILE = join(ROOT, 'node_modules', '.installed-lock.yaml');

/** The packages and apps, as paths from the root. */
export function sourceWorkspaces() {
  return ['packages', 'apps']
    .flatMap((parent) => readdirSync(join(ROOT, parent)).map((name) => join(parent, name)))
    .filter((folder) => existsSync(join(ROOT, folder, 'package.json')));
}

/** Installs the locked dependencies with the pinned pnpm, unless they are there already. */
export function install() {
  const lockfile = readFileSync(join(ROOT, 'pnpm-lock.yaml'), 'utf8');
  if (existsSync(INSTALLED_LOCKFILE) && readFileSync(INSTALLED_LOCKFILE, 'utf8') === lockfile) return;
  const pnpm = String(manifestIn(ROOT).packageManager);
  run('npx', ['--yes', pnpm, 'install', '--frozen-lockfile', '--ignore-scripts'], {
    ...OFF_STDOUT,
    shell: process.platform === 'win32',
    env: {
      ...process.env,
      // pnpm asks before it replaces a node_modules that npm made, and nobody can answer here.
      CI: 'true',
      // The build needs its development tools and a local pnpm, whatever the npm around us was told.
      NODE_ENV: 'development',
      npm_config_global: 'false',
      npm_config_dry_run: 'false',
    },
  });
  writeFileSync(INSTALLED_LOCKFILE, lockfile);
}

/** When anything that the build reads last changed. A folder's own time covers deleted files. */
export function sourcesChangedAt() {
  const inputs = ['package.json', 'pnpm-lock.yaml', 'scripts', ...sourceWorkspaces()];
  return Math.max(...inputs.map((path) => changedAt(join(ROOT, path))));
}

/**
 * @param {string} path
 * @returns {number}
 */
function changedAt(path) {
  const stats = statSync(path);
  const children = stats.isDirectory() ? readdirSync(path).filter((name) => name !== 'node_modules') : [];
  return Math.max(stats.mtimeMs, ...children.map((name) => changedAt(join(path, name))));
}
