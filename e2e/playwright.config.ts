import { defineConfig } from '@playwright/test';
import { chromiumPath } from './control-plane/chromium.ts';

export default defineConfig({
  testDir: 'browser',
  testMatch: '*.spec.ts',
  // One worker, so that every file shares one control plane.
  workers: 1,
  forbidOnly: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    contextOptions: { reducedMotion: 'reduce' },
    // Without a graphics card, Chromium emulates one, which is slower than drawing directly.
    launchOptions: { executablePath: chromiumPath(), args: ['--disable-gpu'] },
  },
});
