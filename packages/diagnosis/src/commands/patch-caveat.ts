import type { Manager, Owner, Workload } from '@taintview/matching';

const named = (noun: string, name: string) => (name ? `the ${noun} ${name}` : `its ${noun}`);

const MANAGER_CAVEATS: { readonly [Tool in Manager['tool']]: (name: string) => string } = {
  Helm: (name) =>
    `Helm manages this through ${named('release', name)}, so a direct patch can be lost at the next upgrade. Put the snippet in the chart's values; most charts use the same field names.`,
  'Argo CD': (name) =>
    `Argo CD manages this through ${named('application', name)}, so a direct patch can be lost at the next sync. Put the snippet in the pod's spec in Git.`,
  Flux: (name) =>
    `Flux manages this through ${named('Kustomization or HelmRelease', name)}, so a direct patch can be lost at the next sync. Put the snippet in the pod's spec or the chart's values in Git.`,
  k3s: (name) =>
    `k3s generates this from ${named('Service or add-on', name)}, so a direct patch will not last. Put the snippet in the add-on's own configuration.`,
};

export const SERVICE_TOLERATIONS = 'svccontroller.k3s.cattle.io/tolerations';

export function isServiceLoadBalancer(workload: Workload): boolean {
  return workload.kind === 'DaemonSet' && workload.name.startsWith('svclb-');
}

export function operatorCaveat(owner: Pick<Owner, 'kind' | 'name'>): string {
  return `An operator builds this from the ${owner.kind} ${owner.name}, so a direct patch will not last. Put the snippet in that ${owner.kind}.`;
}

/** Why a direct patch of this workload will not last, and where the change belongs; null if it lasts. */
export function patchCaveat(workload: Workload): string | null {
  if (isServiceLoadBalancer(workload)) {
    return `k3s generates this from a Service, so a direct patch will not last. Put the snippet on the Service. k3s reads it from 1.28.13, 1.29.8 and 1.30.4 on.`;
  }
  if (workload.manager) return MANAGER_CAVEATS[workload.manager.tool](workload.manager.name);
  return workload.owner && operatorCaveat(workload.owner);
}
