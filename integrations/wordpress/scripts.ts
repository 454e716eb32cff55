// Builds the lazy entry for the plugin. It is the package's own build, less the modules that a site cannot use.
import { existsSync } from 'node:fs';
import { createBuilder, normalizePath, type Plugin, type Rolldown } from 'vite';

export const ENTRY = 'agent-ui-elements.lazy.js';

/** No setting names an MCP server or one of these protocols, and the chat asks for no protobuf. */
const UNUSED_FEATURES = ['a2a', 'acp', 'langgraph', 'mcp', 'protobuf'];
const EMPTY = '\0left-out';

/** Leaving out modules, and not built files, also drops the code that only they share and lets their neighbours merge. */
function leaveOutUnused(root: string): Plugin {
  const features = UNUSED_FEATURES.map((name) => normalizePath(`${root}src/features/${name}/lazy.ts`));
  for (const file of features) if (!existsSync(file)) throw new Error(`There is no ${file} to leave out.`);
  return {
    name: 'leave-out-unused',
    enforce: 'pre',
    // Mermaid can draw a diagram as text, and loads that code on need. The library asks only for SVG.
    resolveId: {
      filter: { id: /\bascii\b/ },
      handler: (_source, importer, { kind }) =>
        kind === 'dynamic-import' && /\/node_modules\/(mermaid|@mermaid-js)\//.test(importer ?? '') ? EMPTY : null,
    },
    load: (id) => (id === EMPTY || features.includes(id) ? 'export default {};' : null),
  };
}

function useSmallDetector(root: string): Plugin {
  return {
    name: 'use-small-detector',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^\.\/detect-encoding\.js$/ },
      handler: () => normalizePath(`${root}integrations/wordpress/detect-encoding.ts`),
    },
  };
}

/** A theme's script may call the launcher's methods as soon as the page has loaded, so it is defined with the entry. */
const defineLauncher: Plugin = {
  name: 'define-launcher',
  enforce: 'pre',
  transform: {
    filter: { id: /\/src\/entries\/lazy-bundle\.ts$/ },
    handler: (code) => ({
      code: `${code}
        import { AgentLauncher } from '../elements/agent-launcher/agent-launcher.js';
        import { define } from '../ui/element/define.js';
        define('agent-launcher', AgentLauncher);`,
      map: null,
    }),
  },
};

/** The entry and every file that it can load, by their paths. */
export async function buildScripts(root: string): Promise<Map<string, string | Uint8Array>> {
  const builder = await createBuilder({
    root,
    logLevel: 'error',
    plugins: [leaveOutUnused(root), useSmallDetector(root), defineLauncher],
    environments: { lazy: { build: { write: false } } },
  });
  const { lazy } = builder.environments;
  if (!lazy) throw new Error('The package has no lazy build.');
  const files = ([await builder.build(lazy)].flat() as Rolldown.RolldownOutput[])
    .flatMap(({ output }) => output)
    .filter(({ fileName }) => fileName === ENTRY || /^extras\/.*(?<!\.map)$/.test(fileName));
  const withoutMap = (code: string): string => code.replace(/\/\/# sourceMappingURL=\S+\s*$/, '');
  return new Map(files.map((file) => [file.fileName, file.type === 'chunk' ? withoutMap(file.code) : file.source]));
}
