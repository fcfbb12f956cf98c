import { plural } from '@taintview/matching';
import { useNavigate } from '@tanstack/react-router';
import { useCluster } from '../../api/use-cluster.ts';
import { useRoute } from '../../api/use-route.ts';
import { useView } from '../../state/use-view.ts';
import { Select } from '../../ui/fields.tsx';

/** Names the cluster, and switches this tab to another context if the kubeconfig has one. */
export function ClusterName() {
  const cluster = useCluster();
  const view = useView();
  const navigate = useNavigate();
  const { contexts = [], current = null } = useRoute('contexts', {}, { live: false }).data ?? {};
  const context = view.context ?? current ?? '';
  const names = new Set([...contexts.map(({ name }) => name), context]);

  if (names.size < 2 || view.source)
    return (
      <span className="truncate font-medium" title={cluster?.context ?? undefined}>
        {cluster?.name}
      </span>
    );
  return (
    // Filters and selection name things of the old cluster, so they are left behind.
    <Select
      aria-label="Context"
      title={cluster?.name}
      className="max-w-56"
      value={context}
      onChange={({ target }) => navigate({ to: '.', search: { context: target.value } })}
    >
      {[...names].map((name) => (
        <option key={name}>{name}</option>
      ))}
    </Select>
  );
}

export function ClusterFacts() {
  const cluster = useCluster();
  if (!cluster) return null;
  const { platform, version, nodeCount, podCount, ready } = cluster;
  const release = [platform.id !== 'generic' && platform.name, version && `Kubernetes ${version}`];
  // A pod table names no nodes, which does not mean that the cluster has none.
  const size = ready ? [nodeCount > 0 && plural(nodeCount, 'node'), plural(podCount, 'pod')] : [];
  return (
    <span className="truncate text-muted text-xs tabular-nums">
      {[...release, ...size].filter(Boolean).join(' · ')}
    </span>
  );
}
