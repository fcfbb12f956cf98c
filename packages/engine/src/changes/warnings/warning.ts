import type { Platform, Warning } from '@taintview/api';
import { type Cluster, type Impact, listSome, type Pod } from '@taintview/matching';
import type { ResolvedChange } from '../resolve-change.ts';

export interface Situation {
  readonly cluster: Cluster;
  /** With the edited nodes, and every pod still in place. */
  readonly after: Cluster;
  readonly platform: Platform;
  readonly change: ResolvedChange;
  readonly impact: Impact;
  /** Live pods that go because of this change. */
  readonly victims: readonly Pod[];
}

export type WarningRule = (situation: Situation) => Warning[];

/** One warning about some pods, or none if there are none. */
export function warnAbout(
  code: Warning['code'],
  pods: readonly Pod[],
  message: (names: string) => string,
): Warning[] {
  const keys = pods.map(({ key }) => key);
  return pods.length > 0 ? [{ code, message: message(listSome(keys)), pods: keys }] : [];
}

export function ownersOf(pods: readonly Pod[], cluster: Cluster): string {
  const groups = new Set(pods.map((pod) => cluster.groupOf(pod)));
  return listSome(Array.from(groups, ({ namespace, name }) => `${namespace}/${name}`));
}
