import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { checkInputSize } from './limits.ts';

/** UTF-8, or whatever a byte-order mark says. */
export function decodeBytes(bytes: Uint8Array, file = 'input'): string {
  checkInputSize(file, bytes.length);
  return legacyHookDecode(bytes, 'utf-8');
}
