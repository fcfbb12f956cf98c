import { EFFECTS, type Toleration } from '../model/taint.ts';
import { canonicalInteger, keyProblem, valueProblem } from '../text/names.ts';

export interface FieldProblem<Field extends string> {
  readonly field: Field;
  readonly message: string;
}

const isEffect = (text: string): boolean => EFFECTS.some((effect) => effect === text);

export function effectProblem(text: string): string {
  const meant = EFFECTS.find((effect) => effect.toLowerCase() === text.toLowerCase());
  if (meant) return `The effect is case-sensitive: write ${meant}`;
  return `The effect must be NoSchedule, PreferNoSchedule or NoExecute${text && `, not "${text}"`}`;
}

function problemsOf<Field extends string>(
  found: readonly (readonly [Field, string | null])[],
): FieldProblem<Field>[] {
  return found.flatMap(([field, message]) => (message ? [{ field, message }] : []));
}

type TaintField = 'key' | 'value' | 'effect';

export function validateTaint(taint: Readonly<Record<TaintField, string>>): FieldProblem<TaintField> | null {
  const problems = problemsOf<TaintField>([
    ['key', keyProblem(taint.key)],
    ['value', valueProblem(taint.value)],
    ['effect', isEffect(taint.effect) ? null : effectProblem(taint.effect)],
  ]);
  return problems[0] ?? null;
}

function operatorProblem({ key, operator }: Toleration): string | null {
  if (!['', 'Equal', 'Exists', 'Gt', 'Lt'].includes(operator)) {
    return `The operator must be Equal or Exists, not "${operator}"`;
  }
  return key === '' && operator !== 'Exists' ? 'A toleration with no key needs operator Exists' : null;
}

function tolerationValueProblem({ operator, value }: Toleration): string | null {
  if (operator === 'Exists') return value === '' ? null : 'Operator Exists takes no value';
  if (operator !== 'Gt' && operator !== 'Lt') return valueProblem(value);
  return canonicalInteger(value) === null
    ? `Operator ${operator} needs a whole number with no leading zeros`
    : null;
}

type TolerationField = TaintField | 'operator' | 'tolerationSeconds';

/** What the API server would refuse. Whether it accepts Gt and Lt at all depends on its version and gates. */
export function validateToleration(toleration: Toleration): FieldProblem<TolerationField>[] {
  const { key, effect, seconds } = toleration;
  const timedWrongly = seconds !== null && effect !== 'NoExecute';
  return problemsOf<TolerationField>([
    ['key', key === '' ? null : keyProblem(key)],
    ['operator', operatorProblem(toleration)],
    ['value', tolerationValueProblem(toleration)],
    ['effect', effect === '' || isEffect(effect) ? null : effectProblem(effect)],
    ['tolerationSeconds', timedWrongly ? 'tolerationSeconds needs effect NoExecute' : null],
  ]);
}
