import { type ExecFileException, execFile } from 'node:child_process';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { ApiError } from '@taintview/api';
import { z } from 'zod';
import type { ClusterEntry, ExecEntry } from '../kubeconfig/schema.ts';

const execCredential = z.object({
  status: z
    .object({
      token: z.string().nullish(),
      clientCertificateData: z.string().nullish(),
      clientKeyData: z.string().nullish(),
      expirationTimestamp: z.string().nullish(),
    })
    .refine((status) => status.token || status.clientCertificateData),
});

interface PluginOptions {
  readonly cluster: ClusterEntry;
  readonly ca: Buffer | undefined;
  readonly env: NodeJS.ProcessEnv;
  readonly timeout: number;
  readonly signal: AbortSignal;
}

/** What a plugin prints may be a credential, so none of it goes into an error. */
export async function runPlugin(exec: ExecEntry, options: PluginOptions) {
  const env = {
    ...options.env,
    ...Object.fromEntries((exec.env ?? []).map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify({
      apiVersion: exec.apiVersion,
      kind: 'ExecCredential',
      spec: { interactive: false, cluster: exec.provideClusterInfo ? clusterInfo(options) : undefined },
    }),
  };
  const { timeout } = options;
  try {
    return execCredential.parse(JSON.parse(await outputOf(exec, { ...options, env }))).status;
  } catch (error) {
    const fault = describeFault(error as ExecFileException, timeout);
    throw new ApiError(
      502,
      'credential-plugin',
      `The credential plugin ${basename(exec.command)} ${fault}. Run "kubectl version" to see why, or to sign in.`,
    );
  }
}

async function outputOf({ command, args }: ExecEntry, { env, timeout, signal }: PluginOptions) {
  signal.throwIfAborted();
  const run = promisify(execFile)(command, args ?? [], { env, timeout, killSignal: 'SIGKILL' });
  run.child.stdin?.end();
  // Not execFile's own `signal`: just after a failed start, that signals our whole process group.
  const stop = () => run.child.pid && run.child.kill('SIGKILL');
  signal.addEventListener('abort', stop);
  return (await run.finally(() => signal.removeEventListener('abort', stop))).stdout;
}

function describeFault({ code, killed }: ExecFileException, timeout: number): string {
  if (killed) return `did not finish within ${timeout / 1000} s`;
  if (code === 'ENOENT') return 'is not installed, or not on PATH';
  if (typeof code === 'number') return `failed with exit code ${code}`;
  return code ? `could not be run (${code})` : 'printed no credential';
}

function clusterInfo({ cluster, ca }: PluginOptions) {
  return {
    server: cluster.server,
    'tls-server-name': cluster['tls-server-name'],
    'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'],
    'proxy-url': cluster['proxy-url'],
    'certificate-authority-data': ca?.toString('base64'),
    config: cluster.extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension,
  };
}
