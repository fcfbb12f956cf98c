import { binOf, node } from './lib/run.js';
import { install } from './lib/workspace.js';

install();
node(binOf('.', '@biomejs/biome', 'biome'), ['check', '--error-on-warnings', ...process.argv.slice(2), '.']);
node(binOf('.', 'knip'), []);
