import { existsSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { delimiter, join } from 'node:path';
import { contextNames, mergeFiles, type Target, targetOf } from './merge.ts';
import { kubeconfigError, readBytes, readKubeconfigFile } from './read-file.ts';
import type { KubeconfigFile } from './schema.ts';

export interface Kubeconfig {
  readonly current: string;
  readonly contexts: readonly { readonly name: string; readonly cluster: string }[];
  /** The environment it was found in, which proxies and credential plugins read too. */
  readonly env: NodeJS.ProcessEnv;
  target(context: string): Target;
  /** Reads the files again, for credentials that a new sign-in has put there. */
  rereadTarget(context: string): Target;
}

interface FindOptions {
  readonly kubeconfig?: string | undefined;
  readonly context?: string | undefined;
  readonly env: NodeJS.ProcessEnv;
  /** Where the fixed paths below start. */
  readonly root?: string;
}

const SERVICE_ACCOUNT = 'var/run/secrets/kubernetes.io/serviceaccount';
const K3S_KUBECONFIG = 'etc/rancher/k3s/k3s.yaml';

/** Looks where kubectl does, then for a pod's service account, then for k3s. Null if there is nothing. */
export function findKubeconfig(options: FindOptions): Kubeconfig | null {
  const found = locate(options);
  if (!found) {
    if (!options.context) return null;
    throw kubeconfigError(`There is no kubeconfig in which to look for context "${options.context}".`);
  }
  const merged = mergeFiles(found.read());
  const names = contextNames(merged);
  if (names.length === 0) throw kubeconfigError(`The kubeconfig ${found.name} is empty: it has no context.`);
  const current = options.context || merged.current;
  if (!current) {
    throw kubeconfigError(
      `The kubeconfig ${found.name} has no current context. Choose one with --context: ${names.join(', ')}.`,
    );
  }
  targetOf(merged, current);
  return {
    current,
    contexts: names.map((name) => ({ name, cluster: merged.contexts.get(name)?.context?.cluster ?? '' })),
    env: options.env,
    target: (context) => targetOf(merged, context),
    rereadTarget: (context) => targetOf(mergeFiles(found.read()), context),
  };
}

interface Found {
  readonly name: string;
  read(): KubeconfigFile[];
}

const inFiles = (...paths: string[]): Found => ({
  name: paths.join(delimiter),
  read: () => paths.map(readKubeconfigFile),
});

function locate({ kubeconfig, env, root = '/' }: FindOptions): Found | null {
  if (kubeconfig) return inFiles(kubeconfig);
  if (env.KUBECONFIG) {
    const paths = env.KUBECONFIG.split(delimiter).filter(existsSync);
    if (paths.length > 0) return inFiles(...paths);
    throw kubeconfigError(`KUBECONFIG names no file that exists and can be reached: ${env.KUBECONFIG}`);
  }
  const home = env.HOME ?? env.USERPROFILE;
  const own = home && join(home, '.kube', 'config');
  if (own && existsSync(own)) return inFiles(own);
  const account = join(root, SERVICE_ACCOUNT);
  const host = env.KUBERNETES_SERVICE_HOST;
  if (host && existsSync(join(account, 'token'))) {
    const server = `https://${isIPv6(host) ? `[${host}]` : host}:${env.KUBERNETES_SERVICE_PORT ?? 443}`;
    return { name: account, read: () => [serviceAccount(account, server)] };
  }
  const k3s = join(root, K3S_KUBECONFIG);
  return existsSync(k3s) ? inFiles(k3s) : null;
}

function serviceAccount(directory: string, server: string): KubeconfigFile {
  const name = 'in-cluster';
  const namespace = readBytes(join(directory, 'namespace'), 'namespace file').toString().trim();
  return {
    'current-context': name,
    clusters: [{ name, cluster: { server, 'certificate-authority': join(directory, 'ca.crt') } }],
    users: [{ name, user: { tokenFile: join(directory, 'token') } }],
    contexts: [{ name, context: { cluster: name, user: name, namespace } }],
  };
}
