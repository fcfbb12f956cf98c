import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BIN_NAME, buildIfNeeded, DIST } from './lib/build.js';

await buildIfNeeded();
// npm moves to the repository's root, but paths in the arguments mean the folder it was typed in.
process.chdir(process.env.INIT_CWD ?? '.');
// In this process, so that signals and the exit code need no passing on.
await import(pathToFileURL(join(DIST, BIN_NAME)).href);
