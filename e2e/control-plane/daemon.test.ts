import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { freePort, startDaemon } from './daemon.ts';

test('a program that exits while starting is reported with the end of its log', async () => {
  const daemon = startDaemon('sh', ['-c', 'echo "no such flag" >&2']);
  await expect(daemon.until(async () => false, 60_000)).rejects.toThrow(/sh exited.*no such flag/s);
});

test('a program does not outlive a test process that is killed', async () => {
  const port = await freePort();
  const server = createServer().listen(port, '127.0.0.1');
  onTestFinished(() => void server.close());
  // The program holds a connection open for as long as it lives.
  const program = `require('node:net').connect(${port}, '127.0.0.1')`;
  const script = `import('./daemon.ts').then((m) => m.startDaemon(process.execPath, ['-e', process.argv[1]]))`;
  const parent = spawn(process.execPath, ['--import=tsx', '-e', script, program], {
    cwd: import.meta.dirname,
  });

  const [connection] = await once(server, 'connection');
  parent.kill('SIGKILL');
  await expect(once(connection.resume(), 'close')).resolves.toEqual([false]);
});
