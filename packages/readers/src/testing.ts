import { readInput } from './read-input.ts';
import type { Reading } from './reading.ts';

export const NOW = Date.parse('2026-03-04T12:00:00Z');

export function read(...lines: readonly string[]): Reading {
  return readInput({ name: 'input', text: lines.join('\n') }, { now: NOW });
}

/** An API object. `fields` go beside its metadata, and may add to it. */
export function apiObject(
  kind: string,
  name: string,
  { metadata = {}, ...fields }: { metadata?: object } = {},
) {
  return { kind, metadata: { name, ...metadata }, ...fields };
}
