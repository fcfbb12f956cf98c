import { useCluster } from '../api/use-cluster.ts';
import { FindingsStrip } from '../features/findings/findings-strip.tsx';
import { Matrix } from '../features/matrix/matrix.tsx';

export function MatrixPage() {
  // Two tabs may show two clusters, and must not be mistaken for each other.
  const cluster = useCluster();
  return (
    <div className="relative flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto p-3 sm:px-4">
      <title>{cluster ? `${cluster.context ?? cluster.name} · Taintview` : 'Taintview'}</title>
      <h1 className="sr-only">Who can run where</h1>
      <FindingsStrip />
      <Matrix />
    </div>
  );
}
