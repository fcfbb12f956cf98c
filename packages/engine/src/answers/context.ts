import type { Finding } from '@taintview/api';
import type { Cluster } from '@taintview/matching';
import type { SourceStatus } from '../source.ts';

/** What one request is answered from. */
export interface Context {
  readonly cluster: Cluster;
  readonly status: SourceStatus;
  readonly now: number;
  findings(): readonly Finding[];
}
