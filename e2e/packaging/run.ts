import { type ExecFileOptions, execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Gives the program's standard output, or throws with its standard error. */
export async function run(program: string, args: string[], options: ExecFileOptions = {}): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd: ROOT, ...options, encoding: 'utf8' })).stdout;
}
