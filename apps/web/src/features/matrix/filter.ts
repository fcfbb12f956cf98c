import type { MatrixFilter } from '@taintview/api';
import type { View } from '../../state/view.ts';

export const filterOf = (view: View): MatrixFilter => ({
  mode: view.mode,
  search: view.q,
  namespace: view.namespace,
  show: view.show,
  taintedOnly: view.tainted,
  expandedRows: view.rows,
  expandedPools: view.pools,
});

export const isFiltered = ({ q, namespace, show, tainted }: View) =>
  Boolean(q || namespace || show || tainted);
