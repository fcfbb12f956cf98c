import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { EVENTS_PATH } from '@taintview/api';
import { describe, expect, it } from 'vitest';
import { kubeconfigText } from '../control-plane/credentials.ts';
import { freePort, waitFor } from '../control-plane/index.ts';
import { scratchFolder, startForTest } from './scratch.ts';
import { runTaintview } from './start-taintview.ts';

const scratch = scratchFolder();
const SERVE = ['--no-open', '--port', '0'];

describe('at start', () => {
  it('with no kubeconfig at all, it serves the demo and says how to connect', async () => {
    const app = await startForTest();
    expect(await app.json('/api/v1/cluster')).toMatchObject({ source: 'sandbox', origin: 'demo' });
    expect(app.output.stdout).toMatch(/No cluster was found[\s\S]*--kubeconfig/);
    expect(app.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  });

  it('it prints a random token in the link, and never one that the user chose', async () => {
    const random = await startForTest(['--demo'], { token: '' });
    const [link] = random.output.stdout.match(/http:\S+\?token=[\w-]{32}/);
    expect((await fetch(link, { redirect: 'manual' })).status).toBe(302);
    expect((await random.request('/api/v1/cluster')).status).toBe(401);
    const chosen = await startForTest(['--demo']);
    expect(JSON.stringify(await chosen.stop())).not.toContain(chosen.token);
  });

  it('it hands the link to the browser, and carries on where there is none', async () => {
    const opened = join(scratch.path, 'opened');
    for (const opener of ['xdg-open', 'open'])
      scratch.write(opener, `#!/bin/sh\nprintf %s "$1" > ${opened}`, 0o755);
    const withPath = (PATH) => startForTest(['--demo'], { env: { TAINTVIEW_NO_OPEN: 'false', PATH } });
    const desktop = await withPath(scratch.path + delimiter + process.env.PATH);
    expect(await waitFor('the browser', () => existsSync(opened) && readFileSync(opened, 'utf8'))).toBe(
      desktop.link,
    );
    expect(await (await withPath(join(scratch.path, 'nothing'))).stop()).toMatchObject({
      code: 0,
      stderr: '',
    });
  });

  it('a port in use is a clear message', async () => {
    const { port } = await startForTest(['--demo']);
    const outcome = await runTaintview(['--demo', '--no-open', '--port', String(port)]);
    expect(outcome).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(/already in use.*--port/) });
  });

  it.each([
    ['broken', scratch.write('broken-config', 'clusters: [')],
    ['missing', join(scratch.path, 'missing-config')],
  ])('a %s kubeconfig is an error, and never the demo', async (_case, kubeconfig) => {
    const outcome = await runTaintview(SERVE, { kubeconfig });
    expect(outcome).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(kubeconfig) });
  });

  it('an unreachable cluster is an error on stderr and in the page, and never the demo', async () => {
    const server = `https://127.0.0.1:${await freePort()}`;
    const kubeconfig = scratch.write(
      'down',
      kubeconfigText({ context: 'down', server, ca: '', user: { token: 't' } }),
    );
    const app = await startForTest([], { kubeconfig, ready: false });
    await waitFor('the error', () => app.output.stderr.includes(server));
    expect(await app.json('/api/v1/cluster')).toMatchObject({
      source: 'live',
      ready: false,
      connectionProblem: { message: expect.stringContaining(server) },
    });
    expect((await fetch(`${app.url}/readyz`)).status).toBe(503);
    expect(await runTaintview(['doctor'], { kubeconfig })).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(server),
    });
  });
});

it.each(['SIGTERM', 'SIGINT'])('%s ends it cleanly, with an event stream open', async (signal) => {
  const app = await startForTest(['--demo']);
  const events = await app.request(EVENTS_PATH);
  expect(await app.stop(signal)).toMatchObject({ code: 0, stderr: '' });
  expect(await events.text()).toContain('event: change');
});
