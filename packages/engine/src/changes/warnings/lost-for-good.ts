import { type WarningRule, warnAbout } from './warning.ts';

export const lostForGood: WarningRule = ({ victims }) => {
  // Deleting the mirror of a static pod stops nothing.
  const stopped = victims.filter((pod) => !pod.mirror);
  return [
    ...warnAbout(
      'lost-for-good',
      stopped.filter((pod) => pod.owner === null && !pod.unknown.includes('owner')),
      (names) => `Nothing will bring back ${names}: a pod with no controller is gone for good.`,
    ),
    ...warnAbout(
      'lost-for-good',
      stopped.filter((pod) => pod.shape.hasEmptyDir),
      (names) => `The scratch data (emptyDir) of ${names} is deleted too.`,
    ),
  ];
};
