import { type Coverage, FULL_COVERAGE, type ObjectType } from '@taintview/matching';

export const OBJECT_TYPES = Object.keys(FULL_COVERAGE) as readonly ObjectType[];

export function coverageFrom(scopeOf: (type: ObjectType) => 'all' | readonly string[]): Coverage {
  const scopes = OBJECT_TYPES.map((type) => [type, scopeOf(type)] as const);
  return Object.fromEntries(scopes.filter(([, scope]) => scope.length > 0));
}

export function sumCoverage(parts: readonly Coverage[]): Coverage {
  return coverageFrom((type) =>
    parts.some((part) => part[type] === 'all')
      ? 'all'
      : [...new Set(parts.flatMap((part) => part[type] ?? []))],
  );
}
