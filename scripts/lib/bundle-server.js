import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './run.js';

/** Bundled CommonJS dependencies still call `require` for Node's own modules. */
const REQUIRE = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

/** @param {string} outdir */
export async function bundleServer(outdir) {
  const { metafile } = await build({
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
    metafile: true,
  });
  writeFileSync(join(outdir, 'third-party-licenses.md'), licencesOf(Object.keys(metafile.inputs)));
}

/**
 * The bundle redistributes its dependencies, so their licences go with it.
 * @param {string[]} inputs
 */
function licencesOf(inputs) {
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const sections = [...folders].sort().flatMap((folder) =>
    readdirSync(join(ROOT, folder))
      .filter((file) => /^(licen[cs]e|notice)/i.test(file))
      .map(
        (file) =>
          `## ${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(ROOT, folder, file), 'utf8')}`,
      ),
  );
  return sections.join('\n\n');
}
