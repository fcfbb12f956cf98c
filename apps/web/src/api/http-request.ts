import { endpoints, type RouteName } from '@taintview/api';

export function withQuery(path: string, fields: Record<string, unknown>): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

/** Spreads a route's input over its path, and its query or body. */
export function httpRequest(name: RouteName, input: object, context: string | undefined) {
  const { method, path: template } = endpoints[name];
  const rest: Record<string, unknown> = { ...input };
  const path = template.replace(/\{(\w+)\}/g, (_, field: string) => {
    const value = String(rest[field]);
    delete rest[field];
    return encodeURIComponent(value);
  });
  if (method === 'GET') return { url: withQuery(path, { ...rest, context }), init: { method } };
  const headers = { 'Content-Type': 'application/json' };
  return { url: withQuery(path, { context }), init: { method, headers, body: JSON.stringify(rest) } };
}
