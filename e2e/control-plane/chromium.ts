import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Playwright from '@playwright/test';
import { findOnPath } from './programs.ts';

const require = createRequire(import.meta.url);

const HOW_TO_INSTALL =
  'The browser tests need Chromium. Install it (Debian: sudo apt-get install chromium), ' +
  'or set TAINTVIEW_TEST_CHROMIUM to the path of a Chromium or Chrome.';

function playwrightsChromium(): string | undefined {
  // Loaded late, because every test on a control plane imports this file and Playwright is slow to load.
  const { chromium }: typeof Playwright = require('@playwright/test');
  return [chromium.executablePath()].find(existsSync);
}

function findChromium(): string | undefined {
  const chosen = process.env.TAINTVIEW_TEST_CHROMIUM;
  if (chosen && !existsSync(chosen)) {
    throw new Error(`TAINTVIEW_TEST_CHROMIUM is ${chosen}, and there is no such file.`);
  }
  return chosen || (findOnPath('chromium', 'chromium-browser', 'google-chrome') ?? playwrightsChromium());
}

export function chromiumPath(): string {
  const path = findChromium();
  if (!path) throw new Error(HOW_TO_INSTALL);
  return path;
}

const run = (program: string, ...args: string[]) => spawnSync(program, args, { stdio: 'inherit' });

// Ubuntu has apt-get too, but its chromium package is only a pointer to a snap.
const isRootOnDebian = () =>
  process.getuid?.() === 0 &&
  existsSync('/etc/os-release') &&
  /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

export function installChromium(): string {
  if (!findChromium() && isRootOnDebian()) {
    run('apt-get', 'update');
    run('apt-get', 'install', '--yes', '--no-install-recommends', 'chromium', 'fonts-liberation');
  }
  if (!findChromium()) run(process.execPath, require.resolve('@playwright/test/cli'), 'install', 'chromium');
  return chromiumPath();
}
