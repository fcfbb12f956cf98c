import { readFileSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { ApiError } from '@taintview/api';
import { decodeBytes } from '@taintview/readers';
import { parse, YAMLParseError } from 'yaml';
import { z } from 'zod';
import { type KubeconfigFile, kubeconfigFile } from './schema.ts';

export const kubeconfigError = (message: string) => new ApiError(500, 'bad-kubeconfig', message);

const FILE_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist',
  EACCES: 'permission denied',
  EISDIR: 'it is a directory',
};

const K3S_ADVICE =
  ' k3s lets only root read it. Run Taintview with sudo, or make your own copy:' +
  ' mkdir -p ~/.kube && (umask 077 && sudo k3s kubectl config view --raw > ~/.kube/config)';

/** Reads a kubeconfig, or a file that one names. `what` says which, in the error. */
export function readBytes(path: string, what: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    const code = (error as NodeJS.ErrnoException).code ?? 'unknown error';
    const advice = code === 'EACCES' && basename(path) === 'k3s.yaml' ? K3S_ADVICE : '';
    throw kubeconfigError(`Cannot read the ${what} ${path}: ${FILE_FAULTS[code] ?? code}.${advice}`);
  }
}

/** No error quotes the file: any line of it may hold a credential. */
export function readKubeconfigFile(path: string): KubeconfigFile {
  const result = kubeconfigFile.safeParse(parseYaml(path) ?? {});
  if (result.success) return withAbsolutePaths(result.data, dirname(path));
  const field = z.core.toDotPath(result.error.issues[0]?.path ?? []);
  throw kubeconfigError(
    field
      ? `The kubeconfig ${path} is not valid: ${field} is missing or has the wrong type.`
      : `${path} is not a kubeconfig: it has no clusters, users or contexts.`,
  );
}

function parseYaml(path: string): unknown {
  const text = decodeBytes(readBytes(path, 'kubeconfig'));
  try {
    return parse(text, { logLevel: 'error', uniqueKeys: false, merge: true });
  } catch (error) {
    const line = error instanceof YAMLParseError ? error.linePos?.[0].line : undefined;
    throw kubeconfigError(`The kubeconfig ${path} is not valid YAML${line ? ` at line ${line}` : ''}.`);
  }
}

function withAbsolutePaths(file: KubeconfigFile, directory: string): KubeconfigFile {
  for (const { cluster } of file.clusters ?? []) {
    if (cluster) cluster['certificate-authority'] &&= resolve(directory, cluster['certificate-authority']);
  }
  for (const { user } of file.users ?? []) {
    if (!user) continue;
    for (const field of ['client-certificate', 'client-key', 'tokenFile'] as const) {
      user[field] &&= resolve(directory, user[field]);
    }
    // A bare command is looked up on PATH instead.
    if (user.exec && basename(user.exec.command) !== user.exec.command) {
      user.exec.command = resolve(directory, user.exec.command);
    }
  }
  return file;
}
