import { resolve } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';

const ENTRY = 'entries/lazy.ts';
const [SESSION, CONTENT] = ['entries/lazy/session-stage.ts', 'entries/lazy/content-stage.ts'];
const CHAT = [SESSION, 'entries/lazy/chat-stage.ts'];

/** The usual pages, each with the files of `src/` that it imports dynamically. */
const PAGES = {
  chat: CHAT,
  answer: [...CHAT, CONTENT, 'client/api.ts', 'protocols/ag-ui/lazy.ts', 'elements/agent-stream/agent-stream.ts'],
  history: [...CHAT, 'features/history/service.ts'],
  markdown: [SESSION, CONTENT, 'elements/agent-markdown/agent-markdown.ts'],
};

const LAUNCHER = 'elements/agent-launcher/agent-launcher.ts';
const CLOSED_LAUNCHER = /src\/elements\/agent-launcher\/(?!launcher-dialog)/;

/** Groups that the trial build does not show. Without a name, the pattern captures it. */
const FIXED_GROUPS: [files: RegExp, name?: string][] = [
  [/src\/entries\/(lazy-bundle|load-chunk)\.ts$/, 'entry'],
  [
    /src\/(entries\/lazy\/script-session-stage|features\/(a2a|acp|composer|langgraph|locales|mcp|protobuf)\/lazy)\.ts$/,
    'chat-answer-history-markdown',
  ],
  [/src\/(entries\/lazy\/script-content-stage|features\/[\w-]+\/lazy)\.ts$/, 'answer-markdown'],
  [/src\/protocols\/(?!shared)([\w-]+)\/(?!importer)/],
  [/src\/ui\/(views\/(long-text|input-rows|value-block|file-view)|styles\/(long-text|input)\.styles)\.ts$/, 'values'],
];

const pathOf = (file: string): string => resolve('src', file).replaceAll('\\', '/');

/** For each module, the names of the pages that need it. It is read from a trial build, which knows what is unused. */
async function pagesByModule(plugins: Plugin[]): Promise<Map<string, string[]>> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    plugins,
    build: { write: false, minify: false, lib: { entry: `src/${ENTRY}`, formats: ['es'] } },
  })) as [Rolldown.RolldownOutput];
  const chunks = new Map(output.filter((file) => file.type === 'chunk').map((chunk) => [chunk.fileName, chunk]));
  const modulesFor = (files: string[]): string[] => {
    const reached = new Set(
      files.map((file) => {
        const id = pathOf(file);
        const chunk = [...chunks.values()].find(
          ({ facadeModuleId, moduleIds }) => facadeModuleId === id || moduleIds.includes(id),
        );
        if (!chunk) throw new Error(`The lazy entry does not load ${file}.`);
        return chunk;
      }),
    );
    for (const { imports } of reached)
      for (const name of imports) reached.add(chunks.get(name) as Rolldown.OutputChunk);
    return [...reached].flatMap(({ moduleIds }) => moduleIds);
  };
  const pages = new Map<string, string[]>();
  // A page may use another protocol, so AG-UI stays apart. What it shares with the others does not.
  for (const [page, files] of Object.entries(PAGES))
    for (const id of modulesFor(files).filter((id) => !id.includes('/protocols/ag-ui/')))
      pages.set(id, [...(pages.get(id) ?? []), page]);
  const launcher = modulesFor([LAUNCHER]);
  // What a closed launcher shares with a chat is too little for a file of its own.
  for (const id of [...modulesFor([ENTRY]), ...launcher.filter((id) => pages.has(id))]) pages.set(id, ['entry']);
  return pages;
}

/**
 * Left alone, the bundler gives the lazy entry dozens of small files, and each costs a request and compresses badly.
 * Modules that the same usual pages need go into one file, so that none of those pages fetches a module in vain.
 */
export function groupChunks(trialPlugins: Plugin[]): Plugin {
  let pages: Map<string, string[]>;
  const groupOf = (id: string, graph: Rolldown.ChunkingContext): string | undefined => {
    // The WordPress plugin's entry imports the launcher outright.
    if (CLOSED_LAUNCHER.test(id))
      return graph.getModuleInfo(pathOf(LAUNCHER))?.importers.length ? 'entry' : 'agent-launcher';
    const fixed = FIXED_GROUPS.find(([files]) => files.test(id));
    return (
      pages
        .get(id)
        ?.join('-')
        .replace(/^answer-history$/, 'chat-$&') ??
      (fixed && (fixed[1] ?? fixed[0].exec(id)?.[1]))
    );
  };
  return {
    name: 'group-chunks',
    applyToEnvironment: ({ name }) => name === 'lazy',
    async buildStart() {
      pages = await pagesByModule(trialPlugins);
    },
    outputOptions: (options) => ({
      ...options,
      codeSplitting: { includeDependenciesRecursively: false, groups: [{ debugName: 'pages', name: groupOf }] },
    }),
  };
}
