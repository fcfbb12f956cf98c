import { type Logger, pino } from 'pino';
import { neutralise } from './text/neutralise.ts';

/** JSON lines for a log collector, and sentences for a person at a terminal. */
export function createLog(level: string): Logger {
  const options = {
    level,
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label: string) => ({ level: label }) },
  };
  return pino(options, process.stderr.isTTY ? { write: writeSentence } : process.stderr);
}

function writeSentence(line: string): void {
  const { level, time: _time, msg, ...fields }: Record<string, unknown> = JSON.parse(line);
  const details = Object.entries(fields).map(([name, value]) => ` ${name}=${value}`);
  process.stderr.write(`${neutralise(`${level}: ${msg}${details.join('')}`, { keepLines: true })}\n`);
}
