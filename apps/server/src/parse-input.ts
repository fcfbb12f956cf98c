import { ApiError, endpoints, type RouteInput, type RouteName, routes } from '@taintview/api';

type Path = readonly PropertyKey[];

const MAX_FAULTS_NAMED = 5;

/** Checks a route's input, for HTTP and the command line alike. The error names each field at fault. */
export function parseInput<Name extends RouteName>(name: Name, raw: unknown): RouteInput<Name> {
  const parsed = routes[name].input.safeParse(raw);
  if (!parsed.success) {
    throw invalidRequest(parsed.error.issues.map((issue) => `${fieldName(issue.path)}: ${issue.message}`));
  }
  // Ignoring a misspelt `dryRun` would make the very change that the caller only meant to try.
  if (endpoints[name].writes || name === 'preview') {
    const unknown = droppedFields(raw, parsed.data, []);
    if (unknown.length > 0) throw invalidRequest(unknown.map((path) => `${fieldName(path)}: Unknown field`));
  }
  return parsed.data as RouteInput<Name>;
}

export function invalidRequest(faults: readonly string[]): ApiError {
  return new ApiError(400, 'invalid-request', faults.slice(0, MAX_FAULTS_NAMED).join('; '));
}

function fieldName(path: Path): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
  return steps.join('').replace(/^\./, '') || 'body';
}

const isContainer = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

function droppedFields(raw: unknown, parsed: unknown, path: Path): Path[] {
  if (!isContainer(raw) || !isContainer(parsed)) return [];
  return Object.keys(raw).flatMap((key) => {
    const here = [...path, Array.isArray(raw) ? Number(key) : key];
    return Object.hasOwn(parsed, key) ? droppedFields(raw[key], parsed[key], here) : [here];
  });
}
