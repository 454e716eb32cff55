import { resolve } from 'node:path';
import { normalizePath, type Plugin } from 'vite';

const pathOf = (file: string): string => normalizePath(resolve('src', file));
const LOADER = '\0loader:';

/** The module's default export, which its importers treat as a `Loadable`, becomes a loader. */
const onNeed = (file: string): [string, string] => [pathOf(file), LOADER + pathOf(file)];

/** What the one file takes in place of some modules. Every other build has those as they are. */
const SUBSTITUTES = new Map([
  onNeed('protocols/ag-ui-workflows/frameworks.ts'),
  onNeed('features/subagents/subagent-view.ts'),
  [pathOf('elements/agent-session/session-loader.ts'), pathOf('elements/agent-session/loaded-session.ts')],
]);

export function oneFileModules(): Plugin {
  return {
    name: 'one-file-modules',
    enforce: 'pre',
    apply: 'build',
    applyToEnvironment: ({ name }) => name === 'client',
    resolveId: {
      filter: { id: /^\..*\.js$/ },
      handler: (source, importer = '') =>
        SUBSTITUTES.get(normalizePath(resolve(importer, '..', source.replace(/js$/, 'ts')))),
    },
    load: {
      filter: { id: /loader:/ },
      handler: (id) => `export default () => import(${JSON.stringify(id.slice(LOADER.length))});`,
    },
  };
}
