/** Control characters, and the marks that reorder the text around them. */
const UNSAFE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Writes as visible escapes whatever could drive a terminal. They are JSON's own, so JSON keeps its value. */
export function neutralise(text: string, { keepLines = false } = {}): string {
  return text.replace(UNSAFE, (character) => {
    if (character === '\n' && keepLines) return character;
    if (character === '\n' || character === '\t') return ' ';
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

/** The same for every string in an answer, before any of it is laid out, so that no view can forget one. */
export function neutraliseAll<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (key, item: unknown) =>
    typeof item === 'string' ? neutralise(item, { keepLines: key === 'yaml' }) : item,
  );
}
