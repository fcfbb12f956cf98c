import { EVENTS_PATH } from '@taintview/api';
import type { RequestHandler } from 'express';
import type { Logger } from 'pino';
import type { Metrics } from './metrics.ts';

/** Records the route's pattern and never the URL, which can hold the token and has no bound as a label. */
export function recordRequests(log: Logger, metrics: Metrics): RequestHandler {
  return (request, response, next) => {
    const started = performance.now();
    response.once('finish', () => {
      const route: string = request.route?.path ?? 'other';
      const labels = { method: request.method, route, status: response.statusCode };
      const ms = performance.now() - started;
      if (route !== EVENTS_PATH) metrics.requestSeconds.observe(labels, ms / 1000);
      log.debug({ ...labels, ms: Math.round(ms) }, 'Answered a request');
    });
    next();
  };
}
