import type { Finding, FindingList, Fix, TaintMatch } from '@taintview/api';
import { formatTaint, formatToleration, listSome, plural } from '@taintview/matching';
import { blocks, code, firstOf, paint, paragraph, type Style, table } from './layout.ts';

const MOST_FINDINGS = 50;

const SEVERITY_STYLES: Record<Finding['severity'], Style> = {
  problem: 'red',
  warning: 'yellow',
  info: 'blue',
};

export function doctorText({ findings, counts, gaps }: FindingList): string[] {
  if (findings.length === 0) {
    return [
      gaps.length > 0
        ? 'No findings in what could be looked at.'
        : paint('green', 'Nothing needs attention.'),
    ];
  }
  const tally = `${plural(counts.problem, 'problem')}, ${plural(counts.warning, 'warning')}, ${plural(counts.info, 'note')}.`;
  return blocks(findingsText(findings), [paint('bold', tally)]);
}

export function findingsText(findings: readonly Finding[]): string[] {
  return firstOf(findings, MOST_FINDINGS, (shown) => blocks(...shown.map(findingText)));
}

function findingText(finding: Finding): string[] {
  const { severity, location, pods, nodes, prevention } = finding;
  const label = paint('bold', paint(SEVERITY_STYLES[severity], severity.toUpperCase()));
  const facts = [
    ...(location ? [['File', `${location.file}:${location.line}`]] : []),
    ...(pods.length > 0 ? [['Pods', listSome(pods)]] : []),
    ...(nodes.length > 0 ? [['Nodes', listSome(nodes)]] : []),
    ...finding.evidence.map((line, index) => [index === 0 ? 'Evidence' : '', line]),
    ...finding.comparisons.flatMap(comparisonRows),
    ...(prevention ? [['Prevent', prevention]] : []),
  ];
  return [
    paragraph(`${label} `, `${paint('bold', finding.summary)} ${paint('dim', `[${finding.code}]`)}`),
    paragraph('  ', finding.meaning),
    paragraph('  ', finding.action),
    ...table(facts.map(([name = '', text = '']) => [paint('dim', name), text])),
    ...finding.fixes.flatMap((fix, index) => fixText(fix, index === 0 ? 'Fix:' : 'Or:')),
  ];
}

function comparisonRows({ taint, toleration, differs }: TaintMatch): string[][] {
  const difference = differs.length > 0 ? paint('yellow', `  (differs in ${differs.join(' and ')})`) : '';
  return [
    ['Taint', formatTaint(taint)],
    ['Toleration', (toleration ? formatToleration(toleration) : 'none') + difference],
  ];
}

function fixText({ title, detail, commands, yaml, caveat }: Fix, lead: string): string[] {
  return [
    paragraph(`  ${paint('green', lead)} `, paint('bold', title)),
    ...(detail ? [paragraph('    ', detail)] : []),
    ...commands.flatMap((command) => code('      ', command)),
    ...(caveat ? [paragraph('    ', paint('yellow', caveat))] : []),
    ...(yaml && commands.length > 0 ? ['    As YAML:'] : []),
    ...(yaml ? code('      ', yaml) : []),
  ];
}
