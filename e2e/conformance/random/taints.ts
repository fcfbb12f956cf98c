import type { Fields, Random, RawTaint } from '../../control-plane/index.ts';

// Few keys and values, so that matches and near misses are both common.
const KEYS = ['dedicated', 'example.com/gpu', 'Dedicated'];
const VALUES = ['', 'a', 'b'];
const EFFECTS = ['NoSchedule', 'NoExecute', 'PreferNoSchedule'];
const SLOTS = KEYS.flatMap((key) => EFFECTS.map((effect) => ({ key, effect })));

export function randomTaints(random: Random, min: number, max: number): RawTaint[] {
  return random.some(SLOTS, min, max).map((slot) => ({ ...slot, value: random.pick(VALUES) }));
}

export function randomToleration(random: Random, seconds: readonly (number | undefined)[]): Fields {
  const effect = random.pick([...EFFECTS, 'NoExecute', undefined, undefined]);
  const timing = { effect, tolerationSeconds: effect === 'NoExecute' ? random.pick(seconds) : undefined };
  if (random.chance(0.1)) return { operator: 'Exists', ...timing };
  const key = random.chance(0.1) ? 'node.kubernetes.io/unschedulable' : random.pick(KEYS);
  if (random.chance(0.5)) return { key, operator: 'Exists', ...timing };
  return { key, operator: random.pick(['Equal', undefined]), value: random.pick(VALUES), ...timing };
}
