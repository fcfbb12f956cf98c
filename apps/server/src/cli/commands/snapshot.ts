import { EXIT, type ExitCode } from '../exit.ts';
import type { Flags } from '../flags.ts';
import { loadSession, printAnswer, required } from '../session.ts';

export async function snapshot(flags: Flags): Promise<ExitCode> {
  const session = required(await loadSession(flags));
  await printAnswer(session, flags, { body: await session.service.snapshot({}) });
  return EXIT.fine;
}
