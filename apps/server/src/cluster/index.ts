export { findKubeconfig, type Kubeconfig } from './kubeconfig/find.ts';
export { createLiveSource, type LiveSource } from './live-source.ts';
