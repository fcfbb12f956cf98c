import type { Pod } from '@taintview/matching';

export interface TroubleNote {
  readonly text: string;
  /** Where the cause shows: the log of this run, that of the run before, or the pod's events. */
  readonly look: 'log' | 'previous-log' | 'events';
}

const OUT_OF_MEMORY: TroubleNote = {
  text: 'The app was killed for using too much memory. Raise its memory limit, or find the leak.',
  look: 'events',
};
const NO_IMAGE: TroubleNote = {
  text: "The app's image cannot be downloaded. Check its name and tag, the registry login and the network.",
  look: 'events',
};
const CANNOT_START: TroubleNote = {
  text: 'The app could not be started. Its command or a mount is often the cause.',
  look: 'events',
};
const EXITED: TroubleNote = { text: 'The app stopped with an error. Its log says why.', look: 'log' };

const NOTES = new Map<string, TroubleNote>([
  [
    'CrashLoopBackOff',
    { text: 'The app starts and then stops, again and again. Its log says why.', look: 'previous-log' },
  ],
  ['OOMKilled', OUT_OF_MEMORY],
  ['Error', EXITED],
  ...['ImagePullBackOff', 'ErrImagePull', 'ErrImageNeverPull', 'InvalidImageName', 'ImageInspectError'].map(
    (reason): [string, TroubleNote] => [reason, NO_IMAGE],
  ),
  [
    'CreateContainerConfigError',
    {
      text: "The app's settings are incomplete. A Secret or ConfigMap that it uses is often missing.",
      look: 'events',
    },
  ],
  ...[
    'CreateContainerError',
    'RunContainerError',
    'StartError',
    'ContainerCannotRun',
    'PostStartHookError',
  ].map((reason): [string, TroubleNote] => [reason, CANNOT_START]),
]);

/** Trouble inside the app, which no taint causes. */
export function troubleOf(pod: Pod): TroubleNote | undefined {
  const reason = pod.trouble?.reason ?? pod.status.replace(/^Init:/, '');
  if (reason === 'CrashLoopBackOff' && pod.trouble?.lastReason === 'OOMKilled') return OUT_OF_MEMORY;
  return NOTES.get(reason) ?? (/^(ExitCode|Signal):[1-9]/.test(reason) ? EXITED : undefined);
}
