import type { NodeChange, Platform } from '@taintview/api';
import { commandOn } from './shell.ts';

/**
 * Each removal is a command of its own, because one that finds nothing cancels all else on that node.
 * Additions come first, so that a swap never leaves the node open.
 */
function taintCommands({ nodes, taints }: NodeChange, platform: Platform): string[] {
  const edits = taints.map((edit) => edit.trim());
  const additions = edits.filter((edit) => !edit.endsWith('-'));
  const removals = edits.filter((edit) => edit.endsWith('-'));
  return [
    ...(additions.length > 0
      ? [commandOn(platform, 'taint nodes', [...nodes, ...additions], ['--overwrite'])]
      : []),
    ...removals.map((removal) => commandOn(platform, 'taint nodes', [...nodes, removal])),
  ];
}

export function nodeChangeCommands(change: NodeChange, platform: Platform): string[] {
  const { nodes, labels = [], unschedulable } = change;
  if (nodes.length === 0) return [];
  return [
    ...(unschedulable === true ? [commandOn(platform, 'cordon', nodes)] : []),
    ...(labels.length > 0
      ? [commandOn(platform, 'label nodes', [...nodes, ...labels], ['--overwrite'])]
      : []),
    ...taintCommands(change, platform),
    ...(unschedulable === false ? [commandOn(platform, 'uncordon', nodes)] : []),
  ];
}
