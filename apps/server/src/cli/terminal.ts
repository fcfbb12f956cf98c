/** Resolves once the text has left the process, so that exiting cannot cut a long output short. */
export function printLines(stream: NodeJS.WriteStream, lines: readonly string[]): Promise<void> {
  if (lines.length === 0) return Promise.resolve();
  return new Promise((resolve) => stream.write(`${lines.join('\n')}\n`, () => resolve()));
}
