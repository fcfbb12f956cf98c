import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import express, { Router } from 'express';
import { isPageRequest } from './base-path.ts';

export function webApp({ webRoot, basePath }: { webRoot: string; basePath: string }): Router {
  const router = Router();
  const files = (directory: string, cacheControl: string) =>
    express.static(directory, {
      index: false,
      redirect: false,
      setHeaders: (response) => response.setHeader('Cache-Control', cacheControl),
    });
  // The name of an asset holds a hash of its content, so it never changes.
  router.use('/assets', files(join(webRoot, 'assets'), 'private, max-age=31536000, immutable'));
  router.get('/index.html', (_request, response) => response.redirect(`${basePath}/`));
  router.use(files(webRoot, 'no-cache'));
  router.use(async (request, response, next) => {
    if (!isPageRequest(request)) return next();
    const page = await readFile(join(webRoot, 'index.html'), 'utf8');
    response
      .set('Cache-Control', 'no-cache')
      .send(page.replace('<base href="/"', `<base href="${basePath}/"`));
  });
  return router;
}
