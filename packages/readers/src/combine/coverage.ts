import type { Coverage, ObjectType } from '@taintview/matching';

export function addCoverage(a: Coverage, b: Coverage): Coverage {
  const sum = { ...a };
  for (const type of Object.keys(b) as ObjectType[]) {
    const [had = [], more = []] = [a[type], b[type]];
    sum[type] = had === 'all' || more === 'all' ? 'all' : [...new Set([...had, ...more])];
  }
  return sum;
}
