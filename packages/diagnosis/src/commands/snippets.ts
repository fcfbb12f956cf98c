import type { Toleration } from '@taintview/matching';
import { podSpecPath, writeToleration } from '@taintview/readers';
import { stringify } from 'yaml';

export function nest(path: readonly string[], value: object): object {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

/** Every value is quoted, because Kubernetes reads a bare `true`, `yes` or `1` as something other than text. */
export function toYaml(value: object): string {
  return stringify(value, {
    version: '1.1',
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    lineWidth: 0,
  });
}

export function additionsYaml(kind: string, tolerations: readonly Toleration[]): string {
  const snippet = toYaml(nest(podSpecPath(kind), { tolerations: tolerations.map(writeToleration) }));
  return `# Add this to any tolerations that are already there.\n${snippet}`;
}
