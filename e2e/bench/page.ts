import { gzipSync } from 'node:zlib';
import type { Browser, Page } from '@playwright/test';
import { type ApiClient, addNamespace, buildPod } from '../control-plane/index.ts';
import type { Taintview } from '../server/start-taintview.ts';
import { percentile, timed } from './measure.ts';

const OPENINGS = 5;
const SCROLL_FRAMES = 240;

/** In a new profile, so with an empty cache. `paintedMs` runs from the navigation to the first frame with cells. */
export async function openPage(browser: Browser, server: Taintview) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(server.link, { waitUntil: 'commit' });
  const painted = await page.waitForFunction(
    () =>
      document.querySelector('[role=gridcell] svg') &&
      new Promise<number>((resolve) => requestAnimationFrame(() => resolve(performance.now()))),
  );
  return { page, paintedMs: Number(await painted.jsonValue()) };
}

/** Of the scripts that were asked for before the matrix was painted. */
async function scriptKb(page: Page, paintedMs: number): Promise<number> {
  const urls = await page.evaluate(
    (until) =>
      performance
        .getEntriesByType('resource')
        .flatMap((entry) => (entry.startTime < until ? entry.name : [])),
    paintedMs,
  );
  let bytes = 0;
  for (const url of urls.filter((name) => name.endsWith('.js'))) {
    bytes += gzipSync(await (await page.request.get(url)).body()).length;
  }
  return bytes / 1000;
}

/** Scrolls 40 pixels a frame, turning round at each end, and gives the time between frames. */
function scrollFrames(page: Page, axis: 'scrollTop' | 'scrollLeft'): Promise<number[]> {
  return page.getByRole('grid').evaluate(
    async (grid, { axis, count }) => {
      const gaps: number[] = [];
      let step = 40;
      let last = await new Promise<number>(requestAnimationFrame);
      while (gaps.length < count) {
        const before = grid[axis];
        grid[axis] += step;
        if (grid[axis] === before) step = -step;
        const now = await new Promise<number>(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
      }
      return gaps;
    },
    { axis, count: SCROLL_FRAMES },
  );
}

export async function heapMb(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  return (await session.send('Runtime.getHeapUsage')).usedSize / 1e6;
}

export async function measurePage(browser: Browser, server: Taintview) {
  const openings: number[] = [];
  while (openings.length < OPENINGS) {
    const { page, paintedMs } = await openPage(browser, server);
    openings.push(paintedMs);
    await page.close();
  }
  const { page, paintedMs } = await openPage(browser, server);
  const script = await scriptKb(page, paintedMs);
  // A few pools leave nothing to scroll sideways, so the first is opened into its nodes.
  const unfold = page.getByRole('button', { name: 'Show the nodes of' }).first();
  if (await unfold.isVisible()) await unfold.click();
  await page.waitForFunction(
    () => Number(document.querySelector('[role=grid]')?.scrollWidth) > 2 * innerWidth,
  );
  const down = await scrollFrames(page, 'scrollTop');
  const across = await scrollFrames(page, 'scrollLeft');
  const heap = await heapMb(page);
  await page.close();
  return { paintedMs: percentile(openings, 50), scriptKb: script, down, across, heapMb: heap };
}
export type PageFigures = Awaited<ReturnType<typeof measurePage>>;

/** From the API server's acceptance of a pod to its row on the page. Its namespace sorts to the top. */
export async function timeToShow(page: Page, api: ApiClient, serial: number): Promise<number> {
  const namespace = `a-mark-${serial}-x`;
  await addNamespace(api, namespace);
  await api.create(buildPod(`${namespace}/mark`));
  const ms = await timed(() =>
    page.waitForFunction(
      (text) => document.querySelector('[role=grid]')?.textContent?.includes(text),
      namespace,
      { polling: 20 },
    ),
  );
  await api.delete('Pod', `${namespace}/mark`);
  return ms;
}
