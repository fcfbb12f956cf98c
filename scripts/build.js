import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { BIN_NAME, build, buildIfNeeded, DIST } from './lib/build.js';

const { values } = parseArgs({ options: { out: { type: 'string' }, 'if-needed': { type: 'boolean' } } });
const outDir = resolve(values.out ?? DIST);
const contents = existsSync(outDir) ? readdirSync(outDir) : [];

if (outDir !== DIST && contents.length > 0 && !contents.includes(BIN_NAME)) {
  console.error(`${outDir} holds something other than a build, and --out would replace it.`);
  process.exit(2);
}
await (values['if-needed'] ? buildIfNeeded(outDir) : build(outDir));
