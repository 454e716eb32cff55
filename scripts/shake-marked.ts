import { Marked } from 'marked';
import { build, type Plugin, type Rolldown } from 'vite';

const ENTRY = 'virtual:marked-lexer';

/** marked alone, with the lexer as its only export. */
async function bundleLexer(): Promise<string> {
  const entry: Plugin = {
    name: 'marked-lexer',
    resolveId: (id) => (id === ENTRY ? id : null),
    load: (id) => (id === ENTRY ? "export { Lexer } from 'marked';" : null),
  };
  const result = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [entry],
    build: {
      write: false,
      minify: false,
      target: 'es2022',
      rolldownOptions: {
        input: ENTRY,
        preserveEntrySignatures: 'strict',
        treeshake: {
          propertyReadSideEffects: false,
          propertyWriteSideEffects: false,
          manualPureFunctions: [Marked.name],
        },
      },
    },
  })) as Rolldown.RolldownOutput;
  return result.output[0].code;
}

/**
 * marked sets up its HTML renderer as it loads, so a bundler must keep that. The assumptions that let it go are true
 * of marked and not of every library, so it is shaken apart from the rest. Mermaid still gets all of it.
 */
export function shakeMarked(): Plugin {
  return {
    name: 'shake-marked',
    enforce: 'pre',
    apply: 'build',
    resolveId: {
      filter: { id: /^marked$/ },
      handler: (_source, importer) => (importer?.includes('/src/markdown/') ? `\0${ENTRY}` : null),
    },
    load: { filter: { id: /^\0virtual:marked-lexer$/ }, handler: bundleLexer },
  };
}
