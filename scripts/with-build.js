// Runs a TypeScript program that drives the built product: node scripts/with-build.js PROGRAM [ARGS]
import { buildIfNeeded } from './lib/build.js';
import { binOf, node } from './lib/run.js';
import { install } from './lib/workspace.js';

install();
await buildIfNeeded();
node(binOf('e2e', 'tsx'), process.argv.slice(2));
