// Rewrites a built module so that it gets its imports from `loadChunk` and not by URL.
import { type ESTree, Visitor } from 'vite';
import { applyEdits, type Edit, onFunctions } from './syntax-tree.ts';

/** What a chunk calls `loadChunk`. */
export const LOAD = '__loadChunk';
/** What the bundler calls the exports that it adds for chunks. */
export const INTERNAL_NAME = /^..?$/;
/** With this many items of an array for each that is wanted, their numbers are shorter than the commas between them. */
const MAX_SPREAD = 8;

type Binding = [name: string, local: string];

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
function takeExports(code: string, program: ESTree.Program, edits: Edit[]): Binding[] {
  const reassigned = new Set(program.body.flatMap((statement) => reassignedIn(program, statement)));
  return program.body.flatMap((node) => {
    if (node.type !== 'ExportNamedDeclaration' || node.declaration || node.source) return [];
    edits.push([node, '']);
    return node.specifiers.map(({ local, exported }): Binding => {
      const name = code.slice(local.start, local.end);
      if (reassigned.has(name)) throw new Error(`The export ${name} is reassigned.`);
      return [nameOf(exported), name];
    });
  });
}

/** The names of a file's exports, in order, if it gives them as an array. Then neither side spells out a key. */
export type Listed = string[] | undefined;

const objectOf = (exports: Binding[]): string =>
  `{ ${exports.map(([name, local]) => `${JSON.stringify(name)}: ${local}`).join()} }`;

function valueOf(exports: Binding[], listed: Listed): string {
  const locals = new Map(exports);
  return listed ? `[${listed.map((name) => locals.get(name)).join()}]` : objectOf(exports);
}

/** Where an export is in its file's array. */
export function indexIn(listed: string[], name: string): number {
  if (!listed.includes(name)) throw new Error(`The export ${name} is not among ${listed.join(', ')}.`);
  return listed.indexOf(name);
}

function patternOf({ specifiers }: ESTree.ImportDeclaration, listed: Listed): string {
  const keys = specifiers.map((specifier) => {
    if (specifier.type === 'ImportNamespaceSpecifier') return '*';
    return specifier.type === 'ImportSpecifier' ? nameOf(specifier.imported) : 'default';
  });
  const slots: string[] = [];
  const bindings = specifiers.map(({ local }, index) => {
    const key = keys[index] as string;
    if (!listed) return key === '*' ? `...${local.name}` : `${JSON.stringify(key)}: ${local.name}`;
    slots[indexIn(listed, key)] = local.name;
    return `${indexIn(listed, key)}: ${local.name}`;
  });
  return slots.length && slots.length < MAX_SPREAD * bindings.length ? `[${slots.join()}]` : `{ ${bindings.join()} }`;
}

/** A module as the function that `loadChunk` calls. `edits` are made too. */
export function toFunction(
  code: string,
  program: ESTree.Program,
  edits: Edit[],
  listed: Listed,
  find: (source: string) => { load: string; listed: Listed },
): string {
  const patterns: string[] = [];
  const loads: string[] = [];
  for (const node of program.body) {
    if (node.type !== 'ImportDeclaration') continue;
    const source = find(node.source.value);
    patterns.push(patternOf(node, source.listed));
    loads.push(source.load);
    edits.push([node, '']);
  }
  const exports = valueOf(takeExports(code, program, edits), listed);
  const imports = loads.length ? `const [${patterns.join()}] = await Promise.all([${loads.join()}]);` : '';
  return `export default async (${LOAD}) => { ${imports}${applyEdits(code, edits)}\nreturn ${exports}; };`;
}

/** A page may rename the entry or add a query to its URL, so chunks cannot import it. It hands them its exports. */
export function toEntry(code: string, program: ESTree.Program, edits: Edit[], listed: Listed, loader: string): string {
  const exports = takeExports(code, program, edits);
  const offered = exports.filter(([name]) => !INTERNAL_NAME.test(name)).map(([name, local]) => `${local} as ${name}`);
  // No line moves, so the source map holds.
  return `${applyEdits(code, edits)}\n${loader}.entry = ${valueOf(exports, listed)};\nexport { ${offered.join()} };`;
}
