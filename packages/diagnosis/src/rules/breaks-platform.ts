import { formatTaint, listSome } from '@taintview/matching';
import { nodeChangeCommands } from '../commands/node-commands.ts';
import { findingOf, type Rule } from '../findings/finding.ts';
import { isReservation, TRUENAS_WARNING } from '../taints/explain-taint.ts';

export const breaksPlatform: Rule = ({ cluster, platform }) => {
  if (platform.id !== 'truenas') return [];
  return cluster.sortedNodes().flatMap(({ name, taints }) => {
    const added = taints.filter(isReservation);
    if (added.length === 0) return [];
    const listed = listSome(added.map(formatTaint));
    const change = { nodes: [name], taints: added.map(({ key, effect }) => `${key}:${effect}-`) };
    return findingOf('breaks-platform', name, {
      severity: 'warning',
      summary: `TrueNAS Apps will not start after the next reboot while the taint ${listed} is there.`,
      meaning: TRUENAS_WARNING,
      action: 'Remove it before the next reboot.',
      evidence: [`${name} has ${listed}.`],
      prevention: 'Add no taints on TrueNAS. With one machine, there is nowhere else for an app to go.',
      nodes: [name],
      fixes: [
        {
          type: 'change',
          title: `Remove ${listed}`,
          detail: 'Nothing restarts.',
          commands: nodeChangeCommands(change, platform),
          yaml: null,
          caveat: null,
          change,
        },
      ],
    });
  });
};
