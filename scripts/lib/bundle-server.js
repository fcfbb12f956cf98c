import { build } from 'esbuild';
import { ROOT } from './run.js';

/** Bundled CommonJS dependencies still call `require` for Node's own modules. */
const REQUIRE = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

/** @param {string} outdir */
export async function bundleServer(outdir) {
  await build({
    absWorkingDir: ROOT,
    entryPoints: { taintview: 'apps/server/src/main.ts' },
    outdir,
    bundle: true,
    // A command then loads only the chunks that it needs.
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    banner: { js: REQUIRE },
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: 'warning',
  });
}
