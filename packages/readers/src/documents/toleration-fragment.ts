import type { Collector } from '../collector.ts';
import { PLACEHOLDER_NAMESPACE } from '../objects/metadata.ts';
import { ReadError } from '../read-error.ts';
import type { Lines } from '../text/lines.ts';
import { tolerationMistakes } from './toleration-mistakes.ts';
import { parseYaml } from './yaml-document.ts';

const SUBJECT = { kind: 'YAML', namespace: PLACEHOLDER_NAMESPACE, name: 'fragment' };
const LONGEST_FRAGMENT = 10_000;

/** People quote `tolerations:` alone. It belongs to no app, so it gets no verdict, but its mistakes still show. */
export function checkTolerationFragment(start: Lines, end: Lines, into: Collector): void {
  if (start.content !== 'tolerations:' || end.offset - start.offset > LONGEST_FRAGMENT) return;
  try {
    const document = parseYaml(start.text.slice(start.offset, end.offset), start.number, into);
    for (const mistake of tolerationMistakes(document, ['tolerations'])) {
      into.problems.push({ file: into.file, subject: SUBJECT, ...mistake });
      into.recognised = true;
    }
  } catch (error) {
    // A quotation that is no YAML, such as part of a Helm template, is skipped like the prose around it.
    if (!(error instanceof ReadError)) throw error;
  }
}
