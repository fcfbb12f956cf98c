import type { KnownTaint, TaintSite } from './known-taint.ts';
import { isControlPlane } from './role-taints.ts';

const TALOS_OWNED = 'talos.dev/owned-taints';

/** Talos lists the keys that it owns in an annotation, as a JSON array. */
export function talosOwnership({ taint, node }: TaintSite): Partial<KnownTaint> | undefined {
  if (!node?.annotations[TALOS_OWNED]?.includes(JSON.stringify(taint.key))) return undefined;
  const owned = { setBy: 'Talos, from the machine configuration' };
  const realFix = "Edit the node's taints in the Talos machine configuration.";
  return isControlPlane(node)
    ? { ...owned, realFix, comesBack: 'yes', comesBackDetail: 'Talos puts it back on a control-plane node.' }
    : {
        ...owned,
        realFix,
        comesBack: 'unknown',
        comesBackDetail:
          'Talos tries to put it back, but a worker is normally not allowed to change its own taints.',
      };
}

/** A node does not show which of its taints came from its pool, so these notes all say "if". */
export function poolNote({ node, platform }: TaintSite): string | undefined {
  switch (platform.id) {
    case 'aks':
      return 'If it is set on the node pool, AKS refuses to remove it from a node: change it with "az aks nodepool update".';
    case 'gke':
      return 'If it is set on the node pool, upgraded and new nodes get it again: change it on the pool.';
    case 'eks':
      if (node && !('eks.amazonaws.com/nodegroup' in node.labels)) return undefined;
      return 'If it is set on the managed node group, EKS leaves this node as you edit it, but new nodes get it: change it with "aws eks update-nodegroup-config".';
    case 'k3s':
    case 'rke2':
      return `If it comes from ${platform.name}'s node-taint setting, it returns only when the node registers again.`;
    default:
      return undefined;
  }
}
