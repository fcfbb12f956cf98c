// Redraws the README's images from the demo.
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { chromiumPath } from '../control-plane/chromium.ts';
import { startTaintview } from '../server/start-taintview.ts';
import { Dashboard } from './dashboard.ts';

const imagePath = (name: string) => fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));

const app = await startTaintview(['--demo']);
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: 'reduce' });
  const dashboard = await Dashboard.open(page, app);
  await dashboard.expectCells('trainer', { 'gpu-1': /Blocked/ });
  await page.getByText('cannot start').waitFor();
  await page.screenshot({ path: imagePath('matrix') });

  await page.emulateMedia({ colorScheme: 'dark' });
  await dashboard.previewTaint('node01', 'maintenance:NoExecute');
  await dashboard.panel.getByLabel(/to confirm/).waitFor();
  await dashboard.expectCells('debug-shell', { node01: /Evicted/ });
  await page.screenshot({ path: imagePath('preview') });
} finally {
  await browser.close();
  await app.stop();
}
