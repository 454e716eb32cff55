// Reads which names the top-level statements of a built file declare, mention and change.
import type { ESTree } from 'vite';
import { isName, nodesIn } from './syntax-tree.ts';

/** Local names are among them, which only errs towards care. */
export const namesIn = (node: ESTree.Node): string[] =>
  nodesIn(node).flatMap((pair) => (isName(pair) ? pair[0].name : []));

export function declaredBy(statement: ESTree.Node): string[] {
  if (statement.type === 'VariableDeclaration') return statement.declarations.flatMap(({ id }) => namesIn(id));
  return statement.type === 'FunctionDeclaration' || statement.type === 'ClassDeclaration'
    ? [statement.id?.name ?? '']
    : [];
}

function targetOf(node: ESTree.Node): ESTree.Node | undefined {
  if (node.type === 'UpdateExpression') return node.argument;
  if (node.type === 'AssignmentExpression') return node.left;
  return node.type === 'ForInStatement' || node.type === 'ForOfStatement' ? node.left : undefined;
}

/** Whether the node certainly has a variable of its own with this name. */
function hides(node: ESTree.Node, name: string): boolean {
  const isIt = (id: ESTree.Node): boolean => id.type === 'Identifier' && id.name === name;
  const declares = (line: ESTree.Node | null): boolean =>
    line?.type === 'VariableDeclaration' && line.kind !== 'var' && line.declarations.some(({ id }) => isIt(id));
  if (node.type === 'BlockStatement') return node.body.some(declares);
  if (node.type === 'ForStatement') return declares(node.init);
  return 'params' in node && node.params.some(isIt);
}

function changedBy(statement: ESTree.Node): string[] {
  const parents = new Map(nodesIn(statement).map(([node, parent]) => [node, parent]));
  const isLocal = (name: string, node?: ESTree.Node): boolean =>
    node !== undefined && (hides(node, name) || isLocal(name, parents.get(node)));
  const isDeclaration = statement.type.endsWith('Declaration');
  return [...parents.keys()].flatMap((node) => {
    // A `var` in a loop or a branch belongs to the top level too.
    if (node.type === 'VariableDeclaration') return node.kind === 'var' && !isDeclaration ? declaredBy(node) : [];
    const target = targetOf(node);
    if (!target || target.type === 'MemberExpression' || target.type === 'VariableDeclaration') return [];
    return namesIn(target).filter((name) => !isLocal(name, node));
  });
}

/** The names that may change after their declaration. */
export function changingNames(statements: ESTree.Node[]): Set<string> {
  const declared = statements.flatMap(declaredBy);
  return new Set([...statements.flatMap(changedBy), ...declared.filter((name, at) => declared.indexOf(name) !== at)]);
}
