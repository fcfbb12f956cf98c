import type { NodeChange } from '@taintview/api';
import { formatRemoval, type Taint } from '@taintview/matching';

export const removeTaint = (nodes: readonly string[], taint: Taint): NodeChange => ({
  nodes,
  taints: [formatRemoval(taint)],
});

/** Through the node's field: the controller would undo an edit of the cordon's taint. */
export const setCordon = (nodes: readonly string[], unschedulable: boolean): NodeChange => ({
  nodes,
  taints: [],
  unschedulable,
});
