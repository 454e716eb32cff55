import { posix, resolve } from 'node:path';
import { parseSync, type Plugin, Visitor } from 'vite';
import { indexIn, INTERNAL_NAME, type Listed, LOAD, toEntry, toFunction } from './chunk-functions.ts';
import { NUMBERED_FILE } from './chunk-names.ts';
import type { Edit } from './syntax-tree.ts';

const LOADER = resolve('src/entries/load-chunk.ts');
/** Keeps the loader in the entry until its imports are rewritten, and tells its name there. */
const MARKER = /^KEEP_LOADER\((\S+)\);$/m;
/** What follows the import of a module that the bundler has merged with others. */
const PICK = /^\.then\(\(n\) => n\.([\w$]+)\)/;
const MAX_AT_ONCE = 20;
const SOURCE = resolve('src').replaceAll('\\', '/');
/** The one helper of the bundler's that our own code needs. Its file is for other libraries, and not worth a request. */
const NAMESPACE_IMPORT = /^import \{ \w+ as __exportAll \} from "[^"]*rolldown-runtime[^"]*";$/m;
const NAMESPACE_HELPER =
  'const __exportAll = (all) => new Proxy({ __proto__: null, ...all }, { get: (to, name) => to[name]?.() });';

/** What `loadChunk` takes for a file. */
const argumentFor = (file: string): string => NUMBERED_FILE.exec(file)?.[2] ?? `"./${file}"`;

/**
 * Lets a file of `extras/` that failed to load be tried again. That takes a new URL, which a static import cannot be
 * given, so each chunk becomes a function that gets its dependencies from the entry's `loadChunk`.
 */
export function retryChunks(): Plugin {
  return {
    name: 'retry-chunks',
    transform(code, id) {
      if (!this.getModuleInfo(id)?.isEntry) return null;
      const marker = `import { loadChunk } from ${JSON.stringify(LOADER)};\nKEEP_LOADER(loadChunk);\n`;
      return { code: `${code}\n${marker}`, map: null };
    },
    renderChunk(given, { fileName, isEntry }, _options, { chunks }) {
      const code = given.replace(NAMESPACE_IMPORT, NAMESPACE_HELPER);
      const { program } = parseSync(fileName, code);
      if (isEntry && program.body.some(({ type }) => type === 'ImportDeclaration'))
        this.error(`${fileName} must work alone, but imports ${chunks[fileName]?.imports.join(', ')}.`);
      const dependenciesOf = (name: string): Set<string> => {
        const reached = new Set(chunks[name]?.imports);
        for (const known of reached) for (const next of chunks[known]?.imports ?? []) reached.add(next);
        return reached;
      };
      const present = dependenciesOf(fileName);
      if (present.has(fileName)) this.error(`${fileName} is in a cycle of imports, and would wait for itself.`);
      const loader = isEntry ? MARKER.exec(code)?.[1] : LOAD;
      if (!loader) return this.error(`${fileName} has no loader.`);

      const folder = posix.dirname(fileName);
      const isOurs = (name: string): unknown => chunks[name]?.moduleIds.some((id) => id.startsWith(SOURCE));
      // Only the one file is meant to go through a host's bundler, which must be able to follow each import.
      const isLazy = this.environment.name === 'lazy' && isOurs(fileName);
      /** Only the bundler's own code reads the entry's exports, and those that it has named itself. */
      const listed = (name: string): Listed => {
        const { exports = [], isEntry } = chunks[name] ?? {};
        const isMerged = isOurs(name) && exports.length && exports.every((key) => INTERNAL_NAME.test(key));
        return isEntry || isMerged ? exports : undefined;
      };
      const load = (name: string): string => {
        if (chunks[name]?.isEntry) return `${loader}.entry`;
        return `${loader}(${argumentFor(name)}${isLazy || NUMBERED_FILE.test(name) ? '' : `, () => import("./${posix.relative(folder, name)}")`})`;
      };
      /** The lazy entry asks for a file and those of ours that it needs at once, so that a load takes one round trip. */
      const loadAtOnce = (name: string): string => {
        const others = [...dependenciesOf(name)].filter(
          (other) => isLazy && isOurs(other) && other !== fileName && !present.has(other) && !chunks[other]?.isEntry,
        );
        // The toolkit is made of nearly every file. To name them all would cost each page more than a round trip costs it.
        if (others.length && others.length < MAX_AT_ONCE)
          return `${loader}.all(${[name, ...others.sort()].map(argumentFor).join()})`;
        return chunks[name]?.isEntry ? `Promise.resolve(${load(name)})` : load(name);
      };

      const edits: Edit[] = [];
      new Visitor({
        ImportExpression(node) {
          const name = node.source.type === 'Literal' && posix.join(folder, String(node.source.value));
          if (!name || !(name in chunks)) return;
          const names = listed(name);
          if (!names) return void edits.push([node, loadAtOnce(name)]);
          const [pick = '', key = '*'] = PICK.exec(code.slice(node.end)) ?? [];
          const picked = `${loadAtOnce(name)}.then((n) => n[${indexIn(names, key)}])`;
          edits.push([{ start: node.start, end: node.end + pick.length }, picked]);
        },
      }).visit(program);
      const prefix = Object.keys(chunks)
        .map((name) => NUMBERED_FILE.exec(name)?.[1])
        .find(Boolean);
      const rewritten = isEntry
        ? toEntry(code, program, edits, listed(fileName), loader).replace(
            MARKER,
            prefix ? `${loader}.prefix = "./${prefix}";` : '',
          )
        : toFunction(code, program, edits, listed(fileName), (source) => {
            const name = posix.join(folder, source);
            return { load: load(name), listed: listed(name) };
          });
      return { code: rewritten, map: null };
    },
  };
}
