import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'engine',
          globalSetup: 'test/support/build.mjs',
          include: ['test/**/*.test.mjs'],
          exclude: ['test/editor/**', 'test/agent/**'],
          setupFiles: 'test/support/setup.mjs',
          maxWorkers: availableParallelism(),
          testTimeout: 120_000,
          // Removing a test's thousands of files takes long on a busy machine.
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000, interval: 20 }, requireAssertions: true },
        },
      },
      {
        test: {
          name: 'agent',
          globalSetup: 'test/support/build.mjs',
          include: ['test/agent/*.test.mjs'],
          setupFiles: 'test/support/setup.mjs',
          testTimeout: 180_000,
        },
      },
      {
        test: {
          name: 'editor',
          globalSetup: 'test/support/package.mjs',
          include: ['test/editor/*.test.mjs'],
          setupFiles: 'test/support/setup.mjs',
          // One worker keeps one editor for all the files.
          fileParallelism: false,
          isolate: false,
          testTimeout: 300_000,
          hookTimeout: 900_000,
          expect: { poll: { timeout: 60_000, interval: 200 } },
        },
      },
    ],
  },
});
