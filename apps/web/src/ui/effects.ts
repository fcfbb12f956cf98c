import type { Effect } from '@taintview/matching';
import { lookOf } from './verdict.tsx';

/** Each effect looks like the verdict that it gives a pod with no toleration. */
export const EFFECT_LOOKS = {
  NoSchedule: {
    ...lookOf('blocked'),
    label: 'Keep new pods out',
    meaning: 'Pods already there stay.',
    summary: 'New pods need a toleration to come here. Those already here stay.',
  },
  PreferNoSchedule: {
    ...lookOf('discouraged'),
    label: 'Discourage new pods',
    meaning: 'They still land there if nowhere else is better.',
    summary: 'New pods with no toleration come here only if nowhere else is better.',
  },
  NoExecute: {
    ...lookOf('evicted'),
    label: 'Keep out and evict',
    meaning: 'Pods already there are deleted too.',
    summary: 'Pods need a toleration to be here. Those without one are deleted.',
  },
} satisfies Record<Effect, unknown>;
