import { ownersOf, type WarningRule, warnAbout } from './warning.ts';

export const nowhereToGo: WarningRule = ({ cluster, impact, victims }) => {
  const caused = new Set(victims);
  const homeless = impact.replacements
    .flatMap((replacement) => replacement.homeless)
    .filter((pod) => caused.has(pod));
  return [
    ...warnAbout(
      'nowhere-to-go',
      homeless,
      () =>
        `No node is left where the replacements for ${ownersOf(homeless, cluster)} could stay, counting selectors, volumes and room.`,
    ),
    ...warnAbout(
      'nowhere-to-go',
      impact.cornered,
      () =>
        `Nothing stops now for ${ownersOf(impact.cornered, cluster)}, but no node is left to start on after the next update or deletion.`,
    ),
  ];
};
