// Turns a built file's top-level functions into arrows, which are shorter, and which leave gzip one form to repeat.
import type { ESTree } from 'vite';
import type { Rule } from './arrange.ts';
import type { Statement } from './split-statements.ts';
import { orderRules } from './statement-order.ts';
import { nodesIn } from './syntax-tree.ts';
import { changingNames } from './top-level-names.ts';

/** What a node uses as a constructor, which an arrow cannot be. */
function constructorIn(node: ESTree.Node): ESTree.Node | null | false {
  if (node.type === 'NewExpression') return node.callee;
  if (node.type === 'BinaryExpression') return node.operator === 'instanceof' && node.right;
  if (node.type === 'MemberExpression')
    return 'name' in node.property && node.property.name === 'prototype' && node.object;
  return 'superClass' in node && node.superClass;
}

/** A use in an inner function counts too, which only errs towards care. */
const needsOwnCall = (node: ESTree.Node): boolean =>
  nodesIn(node).some(
    ([inner]) =>
      inner.type === 'ThisExpression' ||
      inner.type === 'MetaProperty' ||
      (inner.type === 'Identifier' && inner.name === 'arguments'),
  );

function toArrow(code: string, { node, parts }: Statement, kept: Set<string>): Statement | undefined {
  if (node.type !== 'FunctionDeclaration' || !node.id || !node.body || node.generator) return undefined;
  if (kept.has(node.id.name) || needsOwnCall(node)) return undefined;
  const { id, body } = node;
  const declarations = [{ type: 'VariableDeclarator', id, init: { ...node, type: 'ArrowFunctionExpression' } }];
  const comments = { start: (parts[0] as ESTree.Span).start, end: node.start };
  const parameters = { start: id.end, end: code.lastIndexOf(')', body.start) + 1 };
  return {
    node: { type: 'VariableDeclaration', declarations } as unknown as ESTree.Node,
    parts: [comments, 'var ', id, node.async ? '=async' : '=', parameters, '=>', body],
  };
}

/**
 * The statements with arrows for functions, and the rules of their order. An arrow is not hoisted, so one that earlier
 * code could get at moves ahead of that code.
 */
export function withArrows(code: string, given: Statement[]): { statements: Statement[]; rules: Rule[] } {
  const nodes = given.map(({ node }) => node);
  const kept = changingNames(nodes);
  for (const [node] of nodes.flatMap(nodesIn)) {
    const used = constructorIn(node);
    if (used && used.type === 'Identifier') kept.add(used.name);
  }
  const arrows = given.map((statement) => toArrow(code, statement, kept));
  const statements = given.map((statement, index) => arrows[index] ?? statement);
  const hoisted = [...given.keys()].sort((a, b) => Number(!arrows[a]) - Number(!arrows[b]));
  const rules = orderRules(hoisted.map((index) => (statements[index] as Statement).node)).map(
    (rule) => rule.map((place) => hoisted[place]) as Rule,
  );
  const earlier = given.map((): number[] => []);
  for (const [before, after] of rules) earlier[after]?.push(before);
  const places = new Map<number, number>();
  const add = (index: number): void => {
    if (places.has(index)) return;
    earlier[index]?.forEach(add);
    places.set(index, places.size);
  };
  [...given.keys()].forEach(add);
  return {
    statements: [...places.keys()].map((index) => statements[index] as Statement),
    rules: rules.map((rule) => rule.map((index) => places.get(index)) as Rule),
  };
}
