export const EXIT = { fine: 0, problemFound: 1, failed: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** A failure whose message is all that the user needs. */
export class CliError extends Error {
  override readonly name = 'CliError';
}
