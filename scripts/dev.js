// The server restarts on each edit, and Vite serves the web app in front of it. Flags go to the server.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { binOf, ROOT } from './lib/run.js';
import { install } from './lib/workspace.js';

install();
const { createServer } = await import('vite');
const token = process.env.TAINTVIEW_TOKEN || randomUUID();
const port = process.env.TAINTVIEW_PORT || '8420';

const server = spawn(
  process.execPath,
  [
    binOf('apps/server', 'tsx'),
    'watch',
    '--clear-screen=false',
    'apps/server/src/main.ts',
    ...process.argv.slice(2),
  ],
  {
    cwd: ROOT,
    stdio: ['ignore', 'ignore', 'inherit'],
    env: { ...process.env, TAINTVIEW_TOKEN: token, TAINTVIEW_PORT: port, TAINTVIEW_NO_OPEN: 'true' },
  },
);
process.once('exit', () => server.kill());

// The browser's own Host and cookie pass through, so the door works here as it does in production.
const toServer = { target: `http://127.0.0.1:${port}`, changeOrigin: false };
const vite = await createServer({
  root: `${ROOT}/apps/web`,
  server: { host: '127.0.0.1', proxy: { '/api/': toServer, '^/\\?token=': toServer } },
});
await vite.listen();
console.log(`Open ${vite.resolvedUrls?.local[0]}?token=${encodeURIComponent(token)}`);
