import { stripVTControlCharacters, styleText } from 'node:util';

const { stdout } = process;
const MAX_WIDTH = 100;
const COLOURED = stdout.isTTY && !process.env.NO_COLOR && stdout.hasColors();
/** Piped text is not wrapped, so that grep finds whole sentences. */
const WIDTH =
  stdout.isTTY && stdout.columns > 0 ? Math.min(stdout.columns, MAX_WIDTH) : Number.POSITIVE_INFINITY;

export type Style = Parameters<typeof styleText>[0];

export const paint = (style: Style, text: string) => (COLOURED ? styleText(style, text) : text);

const widthOf = (text: string) => stripVTControlCharacters(text).length;

/** A paragraph whose later lines stand under its first word. */
export function paragraph(lead: string, text: string): string {
  const indent = widthOf(lead);
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const line = lines.at(-1);
    if (line === undefined || indent + widthOf(line) + 1 + widthOf(word) > WIDTH) lines.push(word);
    else lines[lines.length - 1] = `${line} ${word}`;
  }
  return lead + lines.join(`\n${' '.repeat(indent)}`);
}

/** Never wrapped, so that it can be copied. */
export const code = (indent: string, text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => indent + paint('cyan', line));

/** Aligned columns, of which the last one wraps. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((row) => widthOf(row[column] ?? ''))),
  );
  return rows.map((row) => {
    const lead = row
      .slice(0, -1)
      .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell) + 2));
    return paragraph(`  ${lead.join('')}`, row.at(-1) ?? '').trimEnd();
  });
}

/** Nothing at all when it has no lines. */
export const section = (title: string, lines: readonly string[]) =>
  lines.length > 0 ? [paint('bold', title), ...lines] : [];

/** Joins blocks of lines with one blank line, and leaves out the empty ones. */
export const blocks = (...all: (readonly string[])[]) =>
  all.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));

/** The first of a long list, then a line that counts the rest. */
export function firstOf<Item>(
  items: readonly Item[],
  most: number,
  render: (shown: Item[]) => string[],
): string[] {
  const rest = items.length - most;
  const more = rest > 0 ? [paint('dim', `  … and ${rest} more; -o json lists them all`)] : [];
  return [...render(items.slice(0, most)), ...more];
}
