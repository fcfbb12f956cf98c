import type { Manager } from '@taintview/matching';
import { type Json, record, text } from './json.ts';

/** The outermost tool wins: a chart that Argo CD or Flux installs carries Helm's marks too. */
export function readManager(metadata: Json): Manager | null {
  const labels = record(metadata.labels);
  const annotations = record(metadata.annotations);

  const service = text(labels['svccontroller.k3s.cattle.io/svcname']);
  if (service) return { tool: 'k3s', name: service };
  if (text(annotations['objectset.rio.cattle.io/owner-gvk']).startsWith('k3s.cattle.io/')) {
    return { tool: 'k3s', name: text(annotations['objectset.rio.cattle.io/owner-name']) };
  }

  const [tracked] = text(annotations['argocd.argoproj.io/tracking-id']).split(':');
  const application = tracked || text(labels['argocd.argoproj.io/instance']);
  if (application) return { tool: 'Argo CD', name: application };

  const flux =
    text(labels['helm.toolkit.fluxcd.io/name']) || text(labels['kustomize.toolkit.fluxcd.io/name']);
  if (flux) return { tool: 'Flux', name: flux };

  const release = text(annotations['meta.helm.sh/release-name']);
  if (release || labels['app.kubernetes.io/managed-by'] === 'Helm' || labels.heritage === 'Helm') {
    return {
      tool: 'Helm',
      name: release || text(labels['app.kubernetes.io/instance']) || text(labels.release),
    };
  }
  return null;
}
