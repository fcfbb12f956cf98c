import type { OutgoingHttpHeaders } from 'node:http';
import { ApiError } from '@taintview/api';
import type { Target } from '../kubeconfig/merge.ts';
import { kubeconfigError, readBytes } from '../kubeconfig/read-file.ts';
import type { UserEntry } from '../kubeconfig/schema.ts';
import { runPlugin } from './exec-plugin.ts';

type Pem = Buffer | string | undefined;

/** What goes with each request to say who we are and whom we trust. */
export interface Identity {
  readonly headers: OutgoingHttpHeaders;
  readonly tls: { readonly ca?: Pem; readonly cert?: Pem; readonly key?: Pem };
  readonly expiresAt: number;
}

export interface IdentityOptions {
  readonly env: NodeJS.ProcessEnv;
  readonly timeout: number;
  readonly signal: AbortSignal;
}

/** The kubelet rotates a pod's token in place, and OIDC tokens need refreshing. */
const REREAD_TOKEN_AFTER = 60_000;

export async function loadIdentity(target: Target, options: IdentityOptions): Promise<Identity> {
  const { server, cluster, user } = target;
  // Like kubectl, never send credentials in the clear.
  if (server.protocol === 'http:') return { headers: impersonation(user), tls: {}, expiresAt: Infinity };
  const ca = pem(cluster['certificate-authority-data'], cluster['certificate-authority'], 'CA certificate');
  const cert = pem(user['client-certificate-data'], user['client-certificate'], 'client certificate');
  const key = pem(user['client-key-data'], user['client-key'], 'client key');
  const authorization = await authorizationOf(user);
  if (authorization || cert || !user.exec) {
    return {
      headers: { ...impersonation(user), ...(authorization && { authorization }) },
      tls: { ca, cert, key },
      expiresAt: Date.now() + REREAD_TOKEN_AFTER,
    };
  }
  const issued = await runPlugin(user.exec, { ...options, cluster, ca });
  return {
    headers: { ...impersonation(user), ...(issued.token && { authorization: `Bearer ${issued.token}` }) },
    tls: { ca, cert: issued.clientCertificateData ?? undefined, key: issued.clientKeyData ?? undefined },
    expiresAt: Date.parse(issued.expirationTimestamp ?? '') || Infinity,
  };
}

function pem(data: string | null | undefined, path: string | null | undefined, what: string) {
  if (data) return Buffer.from(data, 'base64');
  return path ? readBytes(path, what) : undefined;
}

async function authorizationOf(user: UserEntry): Promise<string | undefined> {
  const token = user.tokenFile ? readBytes(user.tokenFile, 'token file').toString() : user.token;
  if (token) return `Bearer ${token.trim()}`;
  if (user.username) return `Basic ${Buffer.from(`${user.username}:${user.password}`).toString('base64')}`;
  const provider = user['auth-provider'];
  if (!provider) return undefined;
  if (provider.name === 'oidc') return oidcAuthorization(provider);
  throw kubeconfigError(
    `The kubeconfig uses the "${provider.name}" auth provider, which kubectl dropped in 1.26. Use its exec plugin.`,
  );
}

async function oidcAuthorization(authProvider: UserEntry['auth-provider']): Promise<string | undefined> {
  // This module alone: the package's entry point loads every generated API class, at a cost of 80 MB.
  const { OpenIDConnectAuth } = await import('@kubernetes/client-node/dist/oidc_auth.js');
  const headers: { Authorization?: string } = {};
  try {
    await new OpenIDConnectAuth().applyAuthentication({ name: 'oidc', authProvider }, { headers });
  } catch {
    throw new ApiError(502, 'cluster-unauthorized', 'The OIDC token could not be refreshed: sign in again.');
  }
  return headers.Authorization;
}

function impersonation(user: UserEntry): OutgoingHttpHeaders {
  const headers: OutgoingHttpHeaders = {};
  if (user.as) headers['impersonate-user'] = user.as;
  if (user['as-uid']) headers['impersonate-uid'] = user['as-uid'];
  if (user['as-groups']?.length) headers['impersonate-group'] = user['as-groups'];
  for (const [name, values] of Object.entries(user['as-user-extra'] ?? {})) {
    headers[`impersonate-extra-${encodeURIComponent(name)}`] = values;
  }
  return headers;
}
