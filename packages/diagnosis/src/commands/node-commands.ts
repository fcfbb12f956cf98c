import type { NodeChange, Platform } from '@taintview/api';
import { commandOn } from './shell.ts';

const isRemoval = (edit: string) => edit.endsWith('-');

/** Whether the removal `k-` or `k:E-` would take away what the addition `k=v:E` sets. */
function undoes(removal: string, addition: string): boolean {
  const keyAndEffect = (edit: string) => edit.replace(/=[^:]*/, '');
  return `${keyAndEffect(addition)}:`.startsWith(`${keyAndEffect(removal.slice(0, -1))}:`);
}

/**
 * Each removal is a command of its own, because one that finds nothing cancels all else on that node.
 * Additions come first where they can, so that a swap never leaves the node open.
 */
function taintCommands({ nodes, taints }: NodeChange, platform: Platform): string[] {
  const edits = taints.map((edit) => edit.trim());
  const additions = edits.filter((edit) => !isRemoval(edit));
  const removals = edits.filter(isRemoval);
  const early = removals.filter((removal) => additions.some((addition) => undoes(removal, addition)));
  const remove = (removal: string) => commandOn(platform, 'taint nodes', [...nodes, removal]);
  return [
    ...early.map(remove),
    ...(additions.length > 0
      ? [commandOn(platform, 'taint nodes', [...nodes, ...additions], ['--overwrite'])]
      : []),
    ...removals.filter((removal) => !early.includes(removal)).map(remove),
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
