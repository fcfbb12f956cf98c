import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BIN_NAME, buildIfNeeded, DIST } from './lib/build.js';

/** npm passes a signal only to the shell that it runs us in, which may die without passing it on. */
function endWithShell() {
  const shell = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === shell) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 200).unref();
}

if (process.env.npm_lifecycle_event === 'start') endWithShell();
await buildIfNeeded();
// npm moves to the repository's root, but paths in the arguments mean the folder it was typed in.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(join(DIST, BIN_NAME)).href);
