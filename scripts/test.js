import { buildIfNeeded } from './lib/build.js';
import { binOf, node } from './lib/run.js';
import { install } from './lib/workspace.js';

install();
node(binOf('e2e', 'tsx'), ['e2e/control-plane/install.ts']);
await buildIfNeeded();
node(binOf('.', 'vitest'), ['run']);
node(binOf('e2e', '@playwright/test', 'playwright'), ['test', '--config', 'e2e/playwright.config.ts']);
