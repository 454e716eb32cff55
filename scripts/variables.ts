// Finds the variables and private names of a built file, and which of them may not share a name.
import { analyze } from 'eslint-scope';
import { type ESTree, parseSync } from 'vite';
import { nodesIn } from './syntax-tree.ts';

export interface Variable {
  /** A private name is given without its `#`. */
  name: string;
  /** Where the name is written, in order. */
  places: number[];
  /** Whether the name also means something else: a global, a property or an export. */
  isFixed: boolean;
  /** Lists of the variables that would hide this one, or be hidden by it, under the same name. */
  rivals: Variable[][];
}

/** A stretch of the code, and the variables that are declared for it. */
interface Scope {
  start: number;
  end: number;
  variables: Variable[];
}

const variableAt = (name: string, places: number[], isFixed: boolean): Variable => ({
  name,
  places: [...new Set(places)].sort((a, b) => a - b),
  isFixed,
  rivals: [],
});

/** Where one word stands for a variable and for a name outside, as in `{ id }` and `export { id }`. */
function sharedPlaces(nodes: ESTree.Node[]): Set<number> {
  return new Set(
    nodes.flatMap((node) => {
      if (node.type === 'Property') return node.shorthand ? node.key.start : [];
      if (node.type === 'ExportSpecifier') return node.exported.start;
      if (node.type === 'ImportSpecifier') return node.imported.start;
      const exported = node.type === 'ExportNamedDeclaration' && node.declaration;
      return exported ? nodesIn(exported).map(([{ start }]) => start) : [];
    }),
  );
}

function variableScopes(program: ESTree.Program, nodes: ESTree.Node[]): Scope[] {
  const { scopes } = analyze(program as never, { ecmaVersion: 2022, sourceType: 'module', fallback: 'iteration' });
  const shared = sharedPlaces(nodes);
  const startOf = (node: object): number => (node as ESTree.Span).start;
  const declared = new Map<number, Variable>();
  return scopes.map((scope) => {
    // A block may not declare the name of the error that it catches.
    const { start, end } = (scope.upper?.type === 'catch' ? scope.upper : scope).block as unknown as ESTree.Span;
    if (!scope.upper) {
      const globals = scope.through.map(({ identifier }) => variableAt(identifier.name, [startOf(identifier)], true));
      return { start: -1, end: Infinity, variables: globals };
    }
    const variables = scope.variables.flatMap(({ name, identifiers, references }) => {
      if (!identifiers[0]) return [];
      const places = [...identifiers, ...references.map(({ identifier }) => identifier)].map(startOf);
      // A class declares its name twice: around it and inside it.
      const outer = declared.get(startOf(identifiers[0]));
      places.push(...(outer?.places ?? []));
      const variable = variableAt(
        name,
        places,
        places.some((place) => shared.has(place)),
      );
      declared.set(startOf(identifiers[0]), outer ? Object.assign(outer, variable) : variable);
      return outer ? [] : variable;
    });
    return { start, end, variables };
  });
}

function privateScopes(nodes: ESTree.Node[]): Scope[] {
  const unclaimed = new Set(nodes.filter((node) => node.type === 'PrivateIdentifier'));
  // The nodes come level by level, so this takes an inner class before the one around it.
  return nodes
    .filter((node) => node.type === 'ClassBody')
    .reverse()
    .map(({ start, end, body }) => {
      const names = body.flatMap((item) =>
        'key' in item && item.key.type === 'PrivateIdentifier' ? item.key.name : [],
      );
      const inside = [...unclaimed].filter((node) => node.start >= start && node.start < end);
      const variables = [...new Set(names)].map((name) => {
        const uses = inside.filter((node) => node.name === name && unclaimed.delete(node));
        return variableAt(
          name,
          uses.map((node) => node.start + 1),
          false,
        );
      });
      return { start, end, variables };
    });
}

/** A scope's variables are the rivals of each other, and of those from outside that are mentioned in it. */
function withRivals(scopes: Scope[]): Variable[] {
  const mentions: [Variable, Scope][] = [];
  for (const scope of scopes)
    for (const variable of scope.variables) for (const place of variable.places) mentions[place] = [variable, scope];
  for (const { start, end, variables } of scopes) {
    if (start < 0 || !variables.length) continue;
    const mentioned = new Set<Variable>();
    for (let place = start; place < end; place++) {
      const mention = mentions[place];
      if (mention && mention[1].start <= start && mention[1].end >= end) mentioned.add(mention[0]);
    }
    const all = [...mentioned];
    for (const variable of variables) variable.rivals.push(all);
    for (const variable of all) variable.rivals.push(variables);
  }
  return scopes.flatMap(({ variables }) => variables);
}

export function variablesIn(code: string): Variable[] {
  const { program } = parseSync('chunk.js', code, { preserveParens: false, range: true });
  const nodes = nodesIn(program).map(([node]) => node);
  return [...withRivals(variableScopes(program, nodes)), ...withRivals(privateScopes(nodes))];
}
