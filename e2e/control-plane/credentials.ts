import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { filesOf, type Site } from './components.ts';

/** Writes the API server's key and token file, and returns each user's token. Only `admin` has rights. */
export function writeCredentials(site: Site, users: string[]): Map<string, string> {
  const files = filesOf(site);
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(files.serviceAccountKey, privateKey.export({ type: 'sec1', format: 'pem' }));

  const tokens = new Map(['admin', ...users].map((name) => [name, randomUUID()]));
  const lines = [...tokens].map(([name, token]) =>
    [token, name, name, name === 'admin' ? 'system:masters' : 'testers'].join(),
  );
  writeFileSync(files.tokens, lines.join('\n'));
  return tokens;
}

export interface KubeconfigOptions {
  /** The name of the context, its cluster and its user. */
  context: string;
  server: string;
  ca: string;
  /** The kubeconfig's `user` entry, such as `{ token }` or `{ exec }`. */
  user: object;
  namespace?: string;
}

export function kubeconfigText({ context, server, ca, user, namespace }: KubeconfigOptions): string {
  const cluster = { server, 'certificate-authority-data': Buffer.from(ca).toString('base64') };
  return stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': context,
    clusters: [{ name: context, cluster }],
    users: [{ name: context, user }],
    contexts: [{ name: context, context: { cluster: context, user: context, namespace } }],
  });
}
