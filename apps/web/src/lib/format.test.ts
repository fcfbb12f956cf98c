import { expect, it } from 'vitest';
import { formatDuration } from './format.ts';

it.each([
  [-5, '0 s'],
  [59.6, '1 min'],
  [250, '4 min 10 s'],
  [3601, '1 h'],
  [93_600, '1 d 2 h'],
])('%d seconds read as %s', (seconds, text) => {
  expect(formatDuration(seconds)).toBe(text);
});
