// Rewrites a built module so that it gets its imports from `loadChunk` and not by URL.
import { type ESTree, Visitor } from 'vite';
import { applyEdits, type Edit, onFunctions } from './syntax-tree.ts';

/** What a chunk calls `loadChunk`. */
export const LOAD = '__loadChunk';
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
export function toFunction(
  code: string,
  program: ESTree.Program,
  edits: Edit[],
  load: (source: string) => string,
): string {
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
export function toEntry(code: string, program: ESTree.Program, edits: Edit[], loader: string): string {
  const exports = takeExports(code, program, edits);
  const offered = exports.filter(([name]) => !INTERNAL_NAME.test(name)).map(([name, local]) => `${local} as ${name}`);
  // No line moves, so the source map holds.
  return `${applyEdits(code, edits)}\n${loader}.entry = ${objectOf(exports)};\nexport { ${offered.join()} };`;
}
