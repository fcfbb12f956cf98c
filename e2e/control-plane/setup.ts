import { randomUUID } from 'node:crypto';
import { type ApiClient, ignoreStatus } from './api-client.ts';
import { buildObject } from './builders.ts';
import type { Labels } from './objects.ts';

/** Creates a namespace, unless it is there already. */
export async function addNamespace(api: ApiClient, name: string, labels?: Labels): Promise<void> {
  await api.create(buildObject('Namespace', name, { metadata: { labels } })).catch(ignoreStatus(409));
}

interface Rule {
  verbs: string[];
  resources: string[];
  /** Every group, unless given. */
  apiGroups?: string[];
  resourceNames?: string[];
}

/** Gives a user rights in one namespace, or everywhere. The authorizer sees them a moment later. */
export async function grant(api: ApiClient, user: string, rules: Rule[], namespace?: string): Promise<void> {
  const name = `${user}-${randomUUID()}`;
  const apiGroup = 'rbac.authorization.k8s.io';
  const binding = {
    roleRef: { apiGroup, kind: 'ClusterRole', name },
    subjects: [{ apiGroup, kind: 'User', name: user }],
  };
  await api.create(
    buildObject('ClusterRole', name, { rules: rules.map((rule) => ({ apiGroups: ['*'], ...rule })) }),
  );
  await api.create(
    namespace
      ? buildObject('RoleBinding', `${namespace}/${name}`, binding)
      : buildObject('ClusterRoleBinding', name, binding),
  );
}
