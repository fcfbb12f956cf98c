import { EXIT, type ExitCode } from '../exit.ts';
import type { Flags } from '../flags.ts';
import { loadSession, printAnswer, required } from '../session.ts';
import { doctorText } from '../text/findings.ts';
import { schedulerMessageText } from '../text/input-notes.ts';
import { blocks } from '../text/layout.ts';

export async function doctor(flags: Flags): Promise<ExitCode> {
  const session = required(await loadSession(flags));
  const body = await session.service.findings({});
  const messages = session.readings.flatMap(({ schedulerMessages }) => schedulerMessages);
  const notes = blocks(...messages.map(schedulerMessageText));
  await printAnswer(session, flags, { body, text: doctorText, notes, gaps: body.gaps });
  return body.counts.problem > 0 ? EXIT.problemFound : EXIT.fine;
}
