import type { Platform } from '@taintview/api';

/** No `=` at the start: zsh, the shell of TrueNAS, expands it. */
const PLAIN_WORD = /^[\w@%+:,./-][\w@%+=:,./-]*$/;

function quote(word: string): string {
  return PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A kubectl command for a POSIX shell, in which each argument stays one word. */
export function shellCommand(platform: Platform, ...args: readonly string[]): string {
  return `${platform.kubectl} ${args.map(quote).join(' ')}`;
}

/** A command about named objects. Quoting does not stop kubectl from reading `--all` as a flag; `--` does. */
export function commandOn(
  platform: Platform,
  verb: string,
  names: readonly string[],
  flags: readonly string[] = [],
): string {
  const operands = names.some((name) => name.startsWith('-'))
    ? [...flags, '--', ...names]
    : [...names, ...flags];
  return shellCommand(platform, ...verb.split(' '), ...operands);
}

export function podCommand(
  platform: Platform,
  verb: string,
  pod: { readonly namespace: string; readonly name: string },
  flags: readonly string[] = [],
): string {
  return commandOn(platform, verb, [pod.name], ['-n', pod.namespace, ...flags]);
}
