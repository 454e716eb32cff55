import { readFileSync } from 'node:fs';
import { type BuildEnvironmentOptions, defineConfig, type Plugin, type Rolldown } from 'vite';
import { shipChartEngine } from './scripts/chart-engine.ts';
import { lazyChunkNames, oneFileChunkNames } from './scripts/chunk-names.ts';
import { compactEntry } from './scripts/compact-entry.ts';
import { editorFiles } from './scripts/editor-data.ts';
import { groupChunks } from './scripts/group-chunks.ts';
import { inlineDecorators } from './scripts/inline-decorators.ts';
import { minifyTemplates } from './scripts/minify-templates.ts';
import { oneFileModules } from './scripts/one-file-modules.ts';
import { retryChunks } from './scripts/retry-chunks.ts';
import { shakeMarked } from './scripts/shake-marked.ts';
import { shakePurify } from './scripts/shake-purify.ts';
import { shortenMembers } from './scripts/shorten-members.ts';
import { shortenTokens } from './scripts/shorten-tokens.ts';
import { tokenFiles } from './scripts/token-files.ts';
import { trimLibraries } from './scripts/trim-libraries.ts';

/** The extras are nearly all other people's code, and their maps would be most of the package. */
const mapOnlyTheEntry: Plugin = {
  name: 'map-only-the-entry',
  generateBundle(_options, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type !== 'chunk' || file.isEntry) continue;
      file.code = file.code.replace(/\/\/# sourceMappingURL=\S+\s*$/, '');
      Reflect.deleteProperty(bundle, `${file.fileName}.map`);
    }
  },
};

/** The frame page that `sandbox-src` names. */
const shipSandboxPage: Plugin = {
  name: 'ship-sandbox-page',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'sandbox.html', source: readFileSync('src/security/sandbox.html') });
  },
};

/** Lit touches these as it loads. With stand-ins, a server can import the bundle. */
const SERVER_STAND_INS =
  'const { HTMLElement = Object, CSSStyleSheet = class {}, document = { createTreeWalker() {} } } = globalThis;';
const shipTokensAndEditorData: Plugin = {
  name: 'ship-tokens-and-editor-data',
  generateBundle() {
    for (const [fileName, source] of Object.entries({ ...tokenFiles(), ...editorFiles() }))
      this.emitFile({ type: 'asset', fileName, source });
  },
};

/** The build of one script entry. Both put their other files in `extras/`, where those that are alike are one file. */
const scriptBuild = (
  entry: string,
  fileName: string,
  chunkFileNames: Rolldown.OutputOptions['chunkFileNames'],
): BuildEnvironmentOptions => ({
  target: 'es2022',
  sourcemap: true,
  reportCompressedSize: false,
  lib: { entry, formats: ['es'], fileName: () => fileName },
  rolldownOptions: {
    // What the entry shares with a chunk stays in the entry, which must work when it is copied alone.
    preserveEntrySignatures: 'allow-extension',
    output: {
      chunkFileNames,
      intro: ({ isEntry }) => (isEntry ? SERVER_STAND_INS : ''),
      // Library mode leaves white space in ES output unless told otherwise.
      minify: true,
      comments: { legal: true, annotation: false, jsdoc: false },
    },
  },
});

export default defineConfig({
  plugins: [
    shipSandboxPage,
    shipChartEngine(),
    shipTokensAndEditorData,
    oneFileModules(),
    minifyTemplates(),
    shortenTokens(),
    inlineDecorators(),
    shortenMembers(),
    shakeMarked(),
    shakePurify(),
    trimLibraries(),
    groupChunks([shakeMarked()]),
    retryChunks(),
    compactEntry(),
    mapOnlyTheEntry,
  ],
  publicDir: false,
  // This makes `vite build` build both, in this order.
  builder: {},
  environments: {
    client: { build: scriptBuild('src/entries/bundle.ts', 'agent-ui-elements.js', oneFileChunkNames()) },
    lazy: {
      consumer: 'client',
      build: {
        ...scriptBuild('src/entries/lazy-bundle.ts', 'agent-ui-elements.lazy.js', lazyChunkNames()),
        emptyOutDir: false,
      },
    },
  },
});
