import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { waitFor } from '../control-plane/wait-for.ts';

/** TAINTVIEW_TEST_BIN points the tests at a build made with `npm run build -- --out DIR`. */
export const BIN =
  process.env.TAINTVIEW_TEST_BIN ?? fileURLToPath(new URL('../../dist/taintview.js', import.meta.url));

export interface RunOptions {
  /** Becomes KUBECONFIG. Nothing else of the user's own set-up is passed on. */
  kubeconfig?: string;
  env?: Record<string, string | undefined>;
  /** What to run instead of the build, with its leading arguments. */
  command?: readonly string[];
  cwd?: string;
  stdin?: string | Uint8Array;
}

export interface StartOptions extends RunOptions {
  token?: string;
  /** A free one by default. */
  port?: number;
  /** False returns as soon as it listens, without waiting for the first load. */
  ready?: boolean;
}

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Taintview {
  /** With the base path, and with no slash at the end. */
  url: string;
  /** Opening this signs a browser in. */
  link: string;
  port: number;
  token: string;
  pid: number;
  /** What it has printed so far. */
  output: Outcome;
  /** A GET, or with a body a POST, with the token. */
  request(path: string, body?: unknown): Promise<Response>;
  /** The body of a reply that must succeed. */
  json<Body>(path: string, body?: unknown): Promise<Body>;
  stop(signal?: NodeJS.Signals): Promise<Outcome>;
}

function launch(args: readonly string[], { kubeconfig, env, command, cwd, stdin }: RunOptions) {
  const home = mkdtempSync(join(tmpdir(), 'taintview-home-'));
  const [program = process.execPath, ...leading] = command ?? [process.execPath, BIN];
  const child = spawn(program, [...leading, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: home, KUBECONFIG: kubeconfig, ...env },
  });
  const output: Outcome = { code: null, stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  // The command may rightly stop reading early.
  child.stdin.on('error', () => {}).end(stdin);
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const ended = once(child, 'close').then(([code]) => {
    process.off('exit', kill);
    rmSync(home, { recursive: true, force: true });
    return Object.assign(output, { code });
  });
  return { child, output, ended };
}

/** Runs a command of the built CLI to its end. */
export function runTaintview(args: readonly string[], options: RunOptions = {}): Promise<Outcome> {
  return launch(args, options).ended;
}

/** Serves the built dashboard on loopback. */
export async function startTaintview(
  args: readonly string[] = [],
  options: StartOptions = {},
): Promise<Taintview> {
  const { token = randomUUID(), port = 0, ready = true } = options;
  const env = {
    TAINTVIEW_TOKEN: token,
    TAINTVIEW_PORT: String(port),
    TAINTVIEW_NO_OPEN: 'true',
    ...options.env,
  };
  const { child, output, ended } = launch(args, { ...options, env });
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return ended;
  };
  const until = <Result>(what: string, probe: () => Result | undefined | false | Promise<Result | false>) =>
    waitFor(what, () => (child.exitCode === null ? probe() : Promise.reject(new Error('It exited.'))), {
      interval: 25,
    }).catch(async (error: Error) => {
      throw new Error(`Taintview did not start. ${error.message}\n${(await stop('SIGKILL')).stderr}`);
    });

  const printed = await until('its URL', () => /^ +(http:\S+)\n/m.exec(output.stdout)?.[1]);
  const url = printed.replace(/\/(\?.*)?$/, '');
  if (ready) await until('its first load', async () => (await fetch(`${url}/readyz`)).ok);

  const request: Taintview['request'] = (path, body) =>
    fetch(url + path, {
      headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
      ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
    });
  const json: Taintview['json'] = async (path, body) => {
    const response = await request(path, body);
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  };
  const link = `${url}/?token=${encodeURIComponent(token)}`;
  return {
    url,
    link,
    port: Number(new URL(url).port),
    token,
    pid: Number(child.pid),
    output,
    request,
    json,
    stop,
  };
}
