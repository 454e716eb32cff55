import { defineConfig } from 'vite';
import { minifyTemplates } from './scripts/minify-templates.ts';

export default defineConfig({
  plugins: [minifyTemplates()],
  publicDir: false,
  build: {
    target: 'es2022',
    sourcemap: true,
    lib: { entry: 'src/bundle.ts', formats: ['es'], fileName: () => 'agent-ui-elements.js' },
    // Library mode leaves white space in ES output unless told otherwise.
    rolldownOptions: {
      output: {
        chunkFileNames: 'extras/[name]-[hash].js',
        minify: true,
        comments: { legal: true, annotation: false, jsdoc: false },
      },
    },
  },
});
