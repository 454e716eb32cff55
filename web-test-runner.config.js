import { playwrightLauncher } from '@web/test-runner-playwright';
import commonmark from 'commonmark-spec';
import { build } from 'esbuild';
import { launchOptions } from './scripts/chromium.js';

/**
 * Serves each test file with the source in one piece. Hundreds of modules took longer to fetch than most files to run.
 * @type {import('@web/dev-server-core').Plugin}
 */
const bundleTests = {
  name: 'bundle-tests',
  async serve({ path }) {
    if (!path.endsWith('.test.ts')) return undefined;
    const { outputFiles } = await build({
      entryPoints: [`.${path}`],
      outfile: `.${path}.js`,
      bundle: true,
      // The commands talk to the runner, and other engines swap them. axe loads as a classic script.
      external: ['@web/test-runner-commands', 'chai-a11y-axe', 'axe-core/*'],
      ignoreAnnotations: true,
      format: 'esm',
      target: 'es2022',
      tsconfig: 'tsconfig.json',
      sourcemap: 'inline',
      sourcesContent: false,
      write: false,
    });
    return { body: outputFiles[0].text, type: 'js' };
  },
};

/** @type {import('@web/test-runner').TestRunnerConfig} */
export default {
  files: 'test/{elements,features,markdown,security,session,ui}/**/*.browser.test.ts',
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
    bundleTests,
  ],
  testFramework: { config: { timeout: 20_000 } },
};
