/** Input that cannot be read. The message names the file, the line where there is one, and the cause. */
export class ReadError extends Error {
  override readonly name = 'ReadError';
  readonly file: string;
  readonly line: number | null;

  constructor(file: string, line: number | null, cause: string) {
    super(line === null ? `${file}: ${cause}` : `${file}, line ${line}: ${cause}`);
    this.file = file;
    this.line = line;
  }
}
