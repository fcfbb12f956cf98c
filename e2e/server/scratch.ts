import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, onTestFinished } from 'vitest';
import { startTaintview } from './start-taintview.ts';

/** A folder that lasts as long as the test file. Call it at the top level. */
export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), 'taintview-test-'));
  afterAll(() => rmSync(path, { recursive: true, force: true }));
  return {
    path,
    write(name: string, content: string | Uint8Array, mode?: number): string {
      writeFileSync(join(path, name), content, { mode });
      return join(path, name);
    },
  };
}

/** A server that stops when the test ends. */
export const startForTest: typeof startTaintview = async (args, options) => {
  const app = await startTaintview(args, options);
  onTestFinished(async () => void (await app.stop()));
  return app;
};
