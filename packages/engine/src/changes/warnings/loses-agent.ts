import type { Pod } from '@taintview/matching';
import { ownersOf, type WarningRule, warnAbout } from './warning.ts';

const isDns = ({ labels, namespace, name }: Pod): boolean =>
  labels['k8s-app'] === 'kube-dns' ||
  (namespace === 'kube-system' && /^(rke2-)?(coredns|kube-dns)(?!.*autoscaler)/.test(name));

const isTaintview = ({ labels }: Pod): boolean => labels['app.kubernetes.io/name'] === 'taintview';

export const losesAgent: WarningRule = ({ cluster, victims }) => {
  const agents = victims.filter((pod) => pod.owner?.kind === 'DaemonSet');
  return [
    ...warnAbout(
      'loses-agent',
      agents,
      () =>
        `This removes the per-node agent (DaemonSet) ${ownersOf(agents, cluster)}. Its copies on other nodes cannot stand in.`,
    ),
    ...warnAbout(
      'loses-agent',
      victims.filter(isDns),
      (names) => `This evicts cluster DNS (${names}). Name look-ups can fail until it is back.`,
    ),
    ...warnAbout(
      'loses-agent',
      victims.filter(isTaintview),
      (names) => `This evicts Taintview itself (${names}). Keep the kubectl command to undo it.`,
    ),
  ];
};
