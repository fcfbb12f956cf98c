import type { LabelSelector, Requirement } from '../model/selector.ts';
import { keyProblem, valueProblem } from './names.ts';
import { type Parsed, refuse } from './parsed.ts';

const OPERATORS: Readonly<Record<string, string>> = {
  '=': 'In',
  '==': 'In',
  '!=': 'NotIn',
  '>': 'Gt',
  '<': 'Lt',
  in: 'In',
  notin: 'NotIn',
};

function readRequirement(clause: string): Requirement {
  const [, key, word, operand] =
    /^([^\s!=<>]+)\s*(==|!=|[=<>])(.*)$/.exec(clause) ?? /^(\S+)\s+(in|notin)\s*\((.*)\)$/.exec(clause) ?? [];
  const operator = OPERATORS[word ?? ''];
  if (key && operator)
    return { key, operator, values: (operand ?? '').split(',').map((value) => value.trim()) };
  return clause.startsWith('!')
    ? { key: clause.slice(1).trim(), operator: 'DoesNotExist', values: [] }
    : { key: clause, operator: 'Exists', values: [] };
}

/** Reads the argument of kubectl's `-l`. An empty one is refused: it would choose every node. */
export function parseLabelSelector(text: string): Parsed<{ selector: LabelSelector }> {
  const selector: Requirement[] = [];
  for (const clause of text.split(/,(?![^(]*\))/)) {
    const requirement = readRequirement(clause.trim());
    const problem = keyProblem(requirement.key) ?? requirement.values.map(valueProblem).find(Boolean);
    if (problem) return refuse(`"${clause.trim()}" is not a label selector. ${problem}`);
    selector.push(requirement);
  }
  return { ok: true, selector };
}

export function formatRequirement({ key, operator, values }: Requirement): string {
  if (operator === 'Exists') return key;
  if (operator === 'DoesNotExist') return `!${key}`;
  const sign = Object.keys(OPERATORS).find((word) => OPERATORS[word] === operator);
  return values.length === 1 && sign
    ? `${key}${sign}${values[0]}`
    : `${key} ${operator.toLowerCase()} (${values.join(', ')})`;
}
