import type { RequestHandler } from 'express';

/** Routes match with the prefix and without it, so a proxy may strip it or leave it. */
export function stripBasePath(basePath: string): RequestHandler {
  return (request, _response, next) => {
    if (basePath && (request.path === basePath || request.path.startsWith(`${basePath}/`))) {
      request.url = `/${request.url.slice(basePath.length).replace(/^\//, '')}`;
    }
    next();
  };
}

/** Whether this asks for a page of the web app, whose own router owns every path that the server does not. */
export function isPageRequest({ method, path }: { method: string; path: string }): boolean {
  return (method === 'GET' || method === 'HEAD') && !/^\/(api|assets|metrics)(\/|$)/i.test(path);
}
