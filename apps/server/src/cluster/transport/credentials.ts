import type { Kubeconfig } from '../kubeconfig/find.ts';
import type { Target } from '../kubeconfig/merge.ts';
import { type Identity, type IdentityOptions, loadIdentity } from './identity.ts';

/** Keeps one identity until it expires or is rejected. Requests that need a new one share the wait. */
export function createCredentials(kubeconfig: Kubeconfig, first: Target, options: IdentityOptions) {
  let target = first;
  let held: Identity | null = null;
  let loading: Promise<Identity> | null = null;

  async function load(): Promise<Identity> {
    try {
      held = await loadIdentity(target, options);
      return held;
    } finally {
      loading = null;
    }
  }

  function reread(): Target {
    try {
      const latest = kubeconfig.rereadTarget(target.context);
      // Credentials for another server must not be sent to this one.
      return latest.server.href === target.server.href ? latest : target;
    } catch {
      // The file may be half written; the next rejection reads it again.
      return target;
    }
  }

  return {
    async current(): Promise<Identity> {
      if (held && held.expiresAt > Date.now()) return held;
      loading ??= load();
      return loading;
    },
    reject(identity: Identity): void {
      if (held !== identity) return;
      held = null;
      target = reread();
    },
  };
}
