import { posix, resolve } from 'node:path';
import { type ESTree, parseSync, type Plugin, Visitor } from 'vite';
import { applyEdits, type Edit, onFunctions } from './syntax-tree.ts';

const LOADER = resolve('src/extras/load-chunk.ts');
/** Keeps the loader in the entry until its imports are rewritten, and tells its name there. */
const MARKER = /^KEEP_LOADER\((\S+)\);$/m;
const LOAD = '__loadChunk';

const nameOf = (node: ESTree.ModuleExportName): string => JSON.stringify('name' in node ? node.name : node.value);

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

/** A module as the function that `loadChunk` calls. `edits` are made too. */
function toFunction(code: string, program: ESTree.Program, edits: Edit[], load: (source: string) => string): string {
  const patterns: string[] = [];
  const loads: string[] = [];
  const exports: string[] = [];
  const reassigned = new Set(program.body.flatMap((statement) => reassignedIn(program, statement)));
  for (const node of program.body) {
    if (node.type === 'ImportDeclaration') {
      const bindings = node.specifiers.map((specifier) => {
        if (specifier.type === 'ImportNamespaceSpecifier') return `...${specifier.local.name}`;
        return `${specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : 'default'}: ${specifier.local.name}`;
      });
      patterns.push(`{ ${bindings.join()} }`);
      loads.push(load(node.source.value));
    } else if (node.type === 'ExportNamedDeclaration' && !node.declaration && !node.source) {
      for (const { local, exported } of node.specifiers) {
        const name = code.slice(local.start, local.end);
        if (reassigned.has(name)) throw new Error(`The export ${name} is reassigned.`);
        exports.push(`${nameOf(exported)}: ${name}`);
      }
    } else continue;
    edits.push([node, '']);
  }
  const imports = loads.length ? `const [${patterns.join()}] = await Promise.all([${loads.join()}]);` : '';
  return `export default async (${LOAD}) => { ${imports}${applyEdits(code, edits)}\nreturn { ${exports.join()} }; };`;
}

/**
 * Lets a file of `extras/` that failed to load be tried again. That takes a new URL, which a static import cannot be
 * given, so each chunk becomes a function that gets its dependencies from the bundle's `loadChunk`.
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
      const reached = new Set(imports);
      for (const name of reached) for (const next of chunks[name]?.imports ?? []) reached.add(next);
      if (reached.has(fileName)) this.error(`${fileName} is in a cycle of imports, and would wait for itself.`);
      const loader = isEntry ? MARKER.exec(code)?.[1] : LOAD;
      if (!loader) return this.error(`${fileName} has no loader.`);
      const load = (source: string): string => {
        const path = `./${posix.join(posix.dirname(fileName), source)}`;
        return `${loader}(${JSON.stringify(path)}, () => import(${JSON.stringify(source)}))`;
      };
      const { program } = parseSync(fileName, code);
      const edits: Edit[] = [];
      new Visitor({
        ImportExpression(node) {
          const { source } = node;
          if (source.type === 'Literal' && String(source.value).startsWith('./'))
            edits.push([node, load(String(source.value))]);
        },
      }).visit(program);
      // No line moves in the entry, so its source map holds.
      const rewritten = isEntry ? applyEdits(code, edits).replace(MARKER, '') : toFunction(code, program, edits, load);
      return { code: rewritten, map: null };
    },
  };
}
