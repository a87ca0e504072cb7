import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,services}/*/test/**/*.test.ts', 'infra/*/test/*.test.ts'],
    // Tests start real servers, and must pass on a small machine that is busy with other work.
    maxWorkers: 2,
    // Loading the packages again for each file would cost a minute.
    isolate: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
