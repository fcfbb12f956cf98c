export const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'] as const;
export type Effect = (typeof EFFECTS)[number];

export interface Taint {
  readonly key: string;
  /** Empty when the taint has no value. */
  readonly value: string;
  readonly effect: Effect;
  readonly timeAdded?: string;
}

/** Absent text fields are empty. Operator and effect are plain text because a manifest may hold anything. */
export interface Toleration {
  readonly key: string;
  readonly operator: string;
  readonly value: string;
  readonly effect: string;
  readonly seconds: number | null;
}

/** Worst first. */
export const VERDICTS = ['evicted', 'blocked', 'temporary', 'discouraged', 'tolerated', 'open'] as const;
export type Verdict = (typeof VERDICTS)[number];
