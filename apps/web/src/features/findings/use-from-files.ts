import { useCluster } from '../../api/use-cluster.ts';

/** The source is a copy of a real cluster, which only a command can change. */
export const useFromFiles = () => useCluster()?.origin === 'files';
