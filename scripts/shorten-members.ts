import { readFileSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import ts from 'typescript';
import { type ESTree, parseSync, type Plugin, Visitor } from 'vite';
import { internalMembers } from './internal-members.ts';
import { applyEdits, type Edit } from './syntax-tree.ts';
import { unlessDraft } from './unless-draft.ts';

const SOURCE = resolve('src').replaceAll('\\', '/');
const LETTERS = [...'etnriaoscludfpmhgvybxwkETNRIAOSCLUDFPMH'];

/** A short name for each internal member of a program whose own files are in `root`. */
export function shortNamesFor(program: ts.Program, root: string): Map<string, string> {
  const { internal, taken } = internalMembers(program, root);
  const free = [...LETTERS, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))].filter(
    (name) => !taken.has(name),
  );
  return new Map(internal.map((name, index) => [name, free[index] ?? name]));
}

/** JavaScript with other names for some members. No line moves, so source maps hold. */
export function renameMembers(code: string, names: Map<string, string>): string {
  const edits: Edit[] = [];
  const rename = (key: ESTree.Node, node: { computed: boolean; shorthand?: boolean }): void => {
    const name = key.type === 'Identifier' && !node.computed && names.get(key.name);
    if (name) edits.push([key, node.shorthand ? `${name}: ${code.slice(key.start, key.end)}` : name]);
  };
  new Visitor({
    MemberExpression: (node) => rename(node.property, node),
    Property: (node) => rename(node.key, node),
    PropertyDefinition: (node) => rename(node.key, node),
    MethodDefinition: (node) => rename(node.key, node),
  }).visit(parseSync('module.js', code).program);
  return applyEdits(code, edits);
}

function readNames(): Map<string, string> {
  const { fileNames, options } = ts.parseJsonConfigFileContent(
    JSON.parse(readFileSync('tsconfig.json', 'utf8')),
    ts.sys,
    '.',
  );
  return shortNamesFor(ts.createProgram(fileNames, options), resolve('src') + sep);
}

/** Both script entries get the same names, and the compiler runs once. */
let names: Map<string, string> | undefined;

/** A minifier shortens only variables, since it cannot tell which members are internal. The compiler can. */
export function shortenMembers(): Plugin {
  return {
    name: 'shorten-members',
    apply: unlessDraft,
    transform: {
      filter: { id: `${SOURCE}/**/*.ts` },
      handler: (code) => ({ code: renameMembers(code, (names ??= readNames())), map: null }),
    },
  };
}
