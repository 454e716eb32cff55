import { esbuildPlugin } from '@web/dev-server-esbuild';
import { playwrightLauncher } from '@web/test-runner-playwright';
import commonmark from 'commonmark-spec';
import { launchOptions } from './scripts/chromium.js';

/** @type {import('@web/test-runner').TestRunnerConfig} */
export default {
  files: 'test/elements/**/*.test.ts',
  // Any other spelling of loopback makes the runner listen on every interface.
  hostname: '127.1',
  nodeResolve: { exportConditions: ['browser', 'production'] },
  // Tests that type or take focus need the only page.
  concurrency: 1,
  browsers: [playwrightLauncher({ product: 'chromium', launchOptions: launchOptions() })],
  plugins: [
    {
      name: 'commonmark-examples',
      serve: ({ path }) => (path === '/commonmark.json' ? JSON.stringify(commonmark.tests) : undefined),
    },
    esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' }),
  ],
  testFramework: { config: { timeout: 20_000 } },
};
