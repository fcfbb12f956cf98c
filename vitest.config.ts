import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Control-plane tests mostly wait, so two fit on two cores. More would skew their clocks.
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: ['{packages,apps}/*/src/**/*.test.ts'], testTimeout: 30_000 } },
      {
        test: { name: 'cluster', include: ['e2e/**/*.test.ts'], testTimeout: 180_000, hookTimeout: 120_000 },
      },
    ],
  },
});
