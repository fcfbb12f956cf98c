import { EFFECTS, type Effect, type Taint, type Toleration } from '../model/taint.ts';
import { type Parsed, refuse } from '../text/parsed.ts';
import { effectProblem, validateTaint } from './validation.ts';

export interface TaintRemoval {
  readonly key: string;
  /** Null removes every effect of the key. */
  readonly effect: Effect | null;
}

export type TaintEdit =
  { readonly action: 'add'; readonly taint: Taint } | ({ readonly action: 'remove' } & TaintRemoval);

export function formatTaint({ key, value, effect }: Pick<Taint, 'key' | 'value' | 'effect'>): string {
  return `${key}${value && `=${value}`}:${effect}`;
}

/** The argument that makes kubectl remove a taint. */
export function formatRemoval({ key, effect }: TaintRemoval): string {
  return `${key}${effect ? `:${effect}` : ''}-`;
}

/** As `kubectl describe` prints it, with Gt and Lt named too. */
export function formatToleration({ key, operator, value, effect, seconds }: Toleration): string {
  const subject = `${key}${value && `=${value}`}${effect && `:${effect}`}`;
  const shownOperator = operator === '' || operator === 'Equal' ? '' : `op=${operator}`;
  return [subject, shownOperator, seconds === null ? '' : `for ${seconds}s`].filter(Boolean).join(' ');
}

/** Reads one argument of `kubectl taint`. */
export function parseTaintEdit(argument: string): Parsed<{ edit: TaintEdit }> {
  const text = argument.trim();
  const removes = text.endsWith('-');
  const [subject = '', effectText, ...extraColons] = (removes ? text.slice(0, -1) : text).split(':');
  const [key = '', value = '', ...extraEquals] = subject.split('=');
  if (extraColons.length > 0 || extraEquals.length > 0) {
    return refuse('Write key=value:Effect, with at most one "=" and one ":"');
  }
  if (effectText === undefined && !removes) {
    return refuse(`The effect is missing: end it with :${EFFECTS.join(', :')}`);
  }
  if (effectText === undefined && subject.includes('=')) {
    return refuse('To remove a taint, write key- or key:Effect-');
  }
  const effect = EFFECTS.find((known) => known === effectText);
  if (effectText !== undefined && !effect) return refuse(effectProblem(effectText));

  const taint: Taint = { key, value, effect: effect ?? 'NoSchedule' };
  const problem = validateTaint(taint);
  if (problem) return refuse(problem.message);
  return {
    ok: true,
    edit: removes ? { action: 'remove', key, effect: effect ?? null } : { action: 'add', taint },
  };
}
