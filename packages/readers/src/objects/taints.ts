import { EFFECTS, type Taint, type Toleration } from '@taintview/matching';
import { integer, type Json, mapRecords, orNone, records, text } from './json.ts';

export function readToleration(raw: Json): Toleration {
  return {
    key: text(raw.key),
    operator: text(raw.operator),
    value: text(raw.value),
    effect: text(raw.effect),
    seconds: integer(raw.tolerationSeconds),
  };
}

export function readTolerations(raw: unknown): readonly Toleration[] {
  return mapRecords(raw, readToleration);
}

export function readTaints(raw: unknown): readonly Taint[] {
  const taints: Taint[] = [];
  for (const item of records(raw)) {
    const effect = EFFECTS.find((known) => known === item.effect);
    if (!effect) continue;
    const taint = { key: text(item.key), value: text(item.value), effect };
    taints.push(text(item.timeAdded) ? { ...taint, timeAdded: text(item.timeAdded) } : taint);
  }
  return orNone(taints);
}

export function writeToleration({ key, operator, value, effect, seconds }: Toleration): Json {
  return {
    ...(key && { key }),
    ...(operator && { operator }),
    ...(value && { value }),
    ...(effect && { effect }),
    ...(seconds !== null && { tolerationSeconds: seconds }),
  };
}

export function writeTaint({ key, value, effect, timeAdded }: Taint): Json {
  return { key, ...(value && { value }), effect, ...(timeAdded && { timeAdded }) };
}
