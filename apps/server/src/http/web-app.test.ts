import request from 'supertest';
import { describe, it } from 'vitest';
import { startTestServer, TOKEN } from './test-server.ts';

const start = async (changes) =>
  request.agent((await startTestServer(changes)).url).set('Authorization', `Bearer ${TOKEN}`);

describe('the web app', () => {
  it.each(['/', '/findings', '/nodes/ip-10-0-0-1.ec2.internal'])(
    'is the page at %s, checked on each load',
    async (path) => {
      await (await start())
        .get(path)
        .expect(200, /The app/)
        .expect('Cache-Control', 'no-cache');
    },
  );

  it('has its assets compressed and cached for good', async () => {
    await (await start())
      .get('/assets/app-1a2b.js')
      .set('Accept-Encoding', 'gzip')
      .expect(200)
      .expect('Content-Encoding', 'gzip')
      .expect('Cache-Control', /immutable/);
  });

  it.each(['/assets/gone.js', '/assets/..%2f..%2findex.html'])(
    'does not pass the page off as %s',
    async (path) => {
      await (await start()).get(path).expect(404).expect('Cache-Control', 'no-store');
    },
  );
});

describe('under a base path', () => {
  it.each([
    ['keeps', '/tools/tv'],
    ['strips', ''],
  ])('everything works behind a proxy that %s the prefix', async (_case, prefix) => {
    const browser = await start({ basePath: '/tools/tv' });
    await browser.get(`${prefix}/findings`).expect(200, /<base href="\/tools\/tv\/">/);
    await browser.get(prefix || '/').expect(200, /The app/);
    await browser
      .get(`${prefix}/assets/app-1a2b.js`)
      .expect(200)
      .expect('Content-Type', /javascript/);
    await browser.get(`${prefix}/api/v1/cluster`).expect(200).expect('Content-Type', /json/);
    await browser.get(`${prefix}/readyz`).expect(200, { ok: true });
    await browser
      .get(`${prefix || '/'}?token=${encodeURIComponent(TOKEN)}`)
      .expect('Location', '/tools/tv/')
      .expect('Set-Cookie', /Path=\/tools\/tv;/);
  });
});
