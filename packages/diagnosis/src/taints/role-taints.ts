import type { Node } from '@taintview/matching';
import { type KnownTaint, RETURN_UNKNOWN, type TaintCatalogue, type TaintSite } from './known-taint.ts';

const ROLE = 'node-role.kubernetes.io/';
const CONTROL_PLANE_KEYS = ['control-plane', 'master', 'controlplane', 'etcd'].map((role) => ROLE + role);
const CRITICAL_ADDONS_KEY = 'CriticalAddonsOnly';

/** It keeps a node for the cluster's own software. */
export function isSystemTaintKey(key: string): boolean {
  return (
    CONTROL_PLANE_KEYS.includes(key) ||
    key === CRITICAL_ADDONS_KEY ||
    key === 'components.gke.io/gke-managed-components'
  );
}

export function isControlPlane(node: Node): boolean {
  return CONTROL_PLANE_KEYS.some((key) => key in node.labels);
}

function setAtRegistration({ platform }: TaintSite): Partial<KnownTaint> {
  if (platform.id !== 'k3s' && platform.id !== 'rke2') return {};
  return {
    setBy: `An administrator, usually with ${platform.name}'s node-taint setting`,
    comesBack: 'sometimes',
    comesBackDetail: `${platform.name} applies node-taint only when a node registers, so a restart does not bring it back. Joining the node again does.`,
    realFix: 'Add agent nodes for your apps. Or remove the taint, and take it out of the configuration too.',
  };
}

function controlPlane(site: TaintSite): KnownTaint {
  const { taint, platform } = site;
  const entry: KnownTaint = {
    purpose: 'reservation',
    title: 'Kept for the control plane',
    setBy: "The cluster's installer, such as kubeadm",
    why: 'It keeps ordinary apps off the machines that run Kubernetes itself.',
    comesBack: 'unknown',
    comesBackDetail: 'Kubernetes itself does not put it back. The tool that installed the cluster may.',
    realFix: 'Add worker nodes. On a cluster of one node, remove the taint.',
  };
  if (taint.key === `${ROLE}etcd` || taint.key === `${ROLE}controlplane`) {
    return {
      ...entry,
      setBy: 'Rancher or RKE',
      realFix: 'Add worker nodes, or tolerate it with its exact effect.',
    };
  }
  if (taint.key === `${ROLE}master`) {
    return {
      ...entry,
      setBy: 'kubeadm up to 1.24, or another installer',
      realFix: `${entry.realFix} An app that belongs there should tolerate both the master and the control-plane key.`,
    };
  }
  if (platform.id !== 'talos' || taint.effect !== 'NoSchedule')
    return { ...entry, ...setAtRegistration(site) };
  return {
    ...entry,
    setBy: 'Talos',
    comesBack: 'yes',
    comesBackDetail: 'Talos keeps it in step with the machine configuration, and puts it back.',
    realFix:
      'Set cluster.allowSchedulingOnControlPlanes to true in the machine configuration, or add workers.',
  };
}

function criticalAddons(site: TaintSite): KnownTaint {
  const entry: KnownTaint = {
    purpose: 'reservation',
    title: "Kept for the cluster's own add-ons",
    setBy: "An administrator, or the cluster's installer",
    why: 'It keeps ordinary apps away from add-ons that the cluster needs, such as DNS.',
    ...RETURN_UNKNOWN,
    realFix: 'Run apps on other nodes.',
  };
  if (site.platform.id !== 'aks') return { ...entry, ...setAtRegistration(site) };
  return {
    ...entry,
    setBy: 'AKS, from the setting of the system node pool',
    comesBack: 'refused',
    comesBackDetail: 'AKS refuses to remove it from a node.',
    realFix: 'Add a user node pool for your apps.',
  };
}

export const roleTaints: TaintCatalogue = (site) => {
  if (CONTROL_PLANE_KEYS.includes(site.taint.key)) return controlPlane(site);
  return site.taint.key === CRITICAL_ADDONS_KEY ? criticalAddons(site) : undefined;
};
