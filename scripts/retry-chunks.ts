import { posix, resolve } from 'node:path';
import { type ESTree, parseSync, type Plugin, Visitor } from 'vite';
import { applyEdits, type Edit, onFunctions } from './syntax-tree.ts';

const LOADER = resolve('src/entries/load-chunk.ts');
/** Keeps the loader in the entry until its imports are rewritten, and tells its name there. */
const MARKER = /^KEEP_LOADER\((\S+)\);$/m;
const LOAD = '__loadChunk';
const SOURCE = resolve('src').replaceAll('\\', '/');
/** What the bundler calls the exports that it adds for chunks. */
const INTERNAL_NAME = /^..?$/;

const nameOf = (node: ESTree.ModuleExportName): string => ('name' in node ? node.name : node.value);

/** The outer names that a statement's functions assign to. Importers get a copy of an export, and would miss that. */
function reassignedIn(program: ESTree.Program, statement: ESTree.Program['body'][number]): string[] {
  const [assigned, declared] = [new Set<string>(), new Set<string>()];
  let depth = 0;
  const note = (names: Set<string>, node: ESTree.Node): unknown =>
    depth && node.type === 'Identifier' && names.add(node.name);
  const enter = ({ params }: { params: ESTree.Node[] }): void => {
    depth++;
    for (const parameter of params) note(declared, parameter);
  };
  const exit = (): unknown => depth--;
  new Visitor({
    ...onFunctions(enter, exit),
    VariableDeclarator: ({ id }) => note(declared, id),
    AssignmentExpression: ({ left }) => note(assigned, left),
    UpdateExpression: ({ argument }) => note(assigned, argument),
  }).visit({ ...program, body: [statement] });
  return [...assigned].filter((name) => !declared.has(name));
}

/** The names that a module exports, each with its local name, and the edits that take the statements out. */
function takeExports(code: string, program: ESTree.Program, edits: Edit[]): [name: string, local: string][] {
  const reassigned = new Set(program.body.flatMap((statement) => reassignedIn(program, statement)));
  return program.body.flatMap((node) => {
    if (node.type !== 'ExportNamedDeclaration' || node.declaration || node.source) return [];
    edits.push([node, '']);
    return node.specifiers.map(({ local, exported }): [string, string] => {
      const name = code.slice(local.start, local.end);
      if (reassigned.has(name)) throw new Error(`The export ${name} is reassigned.`);
      return [nameOf(exported), name];
    });
  });
}

const objectOf = (exports: [string, string][]): string =>
  `{ ${exports.map(([name, local]) => `${JSON.stringify(name)}: ${local}`).join()} }`;

/** A module as the function that `loadChunk` calls. `edits` are made too. */
function toFunction(code: string, program: ESTree.Program, edits: Edit[], load: (source: string) => string): string {
  const patterns: string[] = [];
  const loads: string[] = [];
  for (const node of program.body) {
    if (node.type !== 'ImportDeclaration') continue;
    const bindings = node.specifiers.map((specifier) => {
      if (specifier.type === 'ImportNamespaceSpecifier') return `...${specifier.local.name}`;
      const name = specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : 'default';
      return `${JSON.stringify(name)}: ${specifier.local.name}`;
    });
    patterns.push(`{ ${bindings.join()} }`);
    loads.push(load(node.source.value));
    edits.push([node, '']);
  }
  const exports = objectOf(takeExports(code, program, edits));
  const imports = loads.length ? `const [${patterns.join()}] = await Promise.all([${loads.join()}]);` : '';
  return `export default async (${LOAD}) => { ${imports}${applyEdits(code, edits)}\nreturn ${exports}; };`;
}

/** A page may rename the entry or add a query to its URL, so chunks cannot import it. It hands them its exports. */
function toEntry(code: string, program: ESTree.Program, edits: Edit[], loader: string): string {
  const exports = takeExports(code, program, edits);
  const offered = exports.filter(([name]) => !INTERNAL_NAME.test(name)).map(([name, local]) => `${local} as ${name}`);
  // No line moves, so the source map holds.
  return `${applyEdits(code, edits).replace(MARKER, '')}\n${loader}.entry = ${objectOf(exports)};\nexport { ${offered.join()} };`;
}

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
    renderChunk(code, { fileName, isEntry, imports }, _options, { chunks }) {
      if (isEntry && imports.length) this.error(`${fileName} must work alone, but imports ${imports.join(', ')}.`);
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
      const load = (name: string): string =>
        chunks[name]?.isEntry
          ? `${loader}.entry`
          : `${loader}("./${name}", () => import("./${posix.relative(folder, name)}"))`;
      /** Our own chunks are asked for all at once, so that a load takes one round trip. */
      const loadAtOnce = (name: string): string => {
        if (chunks[name]?.isEntry) return `Promise.resolve(${load(name)})`;
        const isOurs = (other: string): unknown => chunks[other]?.moduleIds.some((id) => id.startsWith(SOURCE));
        const others = [...dependenciesOf(name)].filter(
          (other) => isOurs(other) && other !== fileName && !present.has(other) && !chunks[other]?.isEntry,
        );
        return others.length ? `Promise.all([${[name, ...others].map(load).join()}]).then(([own]) => own)` : load(name);
      };

      const { program } = parseSync(fileName, code);
      const edits: Edit[] = [];
      new Visitor({
        ImportExpression(node) {
          const name = node.source.type === 'Literal' && posix.join(folder, String(node.source.value));
          if (name && name in chunks) edits.push([node, loadAtOnce(name)]);
        },
      }).visit(program);
      const rewritten = isEntry
        ? toEntry(code, program, edits, loader)
        : toFunction(code, program, edits, (source) => load(posix.join(folder, source)));
      return { code: rewritten, map: null };
    },
  };
}
