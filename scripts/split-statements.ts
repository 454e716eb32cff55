// Cuts a built file into statements that can move on their own.
import type { ESTree } from 'vite';
import { isInert } from './statement-order.ts';
import type { Part } from './write-parts.ts';

export interface Statement {
  node: ESTree.Node;
  parts: Part[];
}

/** A smaller value does not repay the name that it would need. */
const MIN_SIZE = 300;

/** The arguments of the call that a statement makes first, or the items that it loops over. */
function operandsOf(statement: ESTree.Node): (ESTree.Node | null)[] {
  if (statement.type === 'ForOfStatement')
    return statement.right.type === 'ArrayExpression' ? statement.right.elements : [];
  const value =
    statement.type === 'VariableDeclaration'
      ? statement.declarations[0]?.init
      : statement.type === 'ExpressionStatement' && statement.expression;
  return value && value.type === 'CallExpression' && value.callee.type === 'Identifier' ? value.arguments : [];
}

/** A call must keep its place, but the class or table that it is given need not, once that has a name. */
function withNamedOperands(node: ESTree.Node, from: number): Statement[] {
  const operands = operandsOf(node);
  const statements: Statement[] = [];
  const parts: Part[] = [];
  for (const [index, init] of operands.entries()) {
    if (!isInert(init)) break;
    if (!init || init.type === 'SpreadElement' || init.end - init.start < MIN_SIZE) continue;
    const id = { type: 'Identifier', name: `__operand${init.start}` } as ESTree.Node & { name: string };
    const declaration = { type: 'VariableDeclaration', declarations: [{ type: 'VariableDeclarator', id, init }] };
    statements.push({ node: declaration as ESTree.Node, parts: [`var ${id.name}=`, init] });
    parts.push({ start: from, end: init.start }, id.name);
    operands[index] = id;
    from = init.end;
  }
  return [...statements, { node, parts: [...parts, { start: from, end: node.end }] }];
}

/** The statements, each with the comments before it. The syntax tree is changed to match. */
export function splitStatements(body: ESTree.Node[], start: number): Statement[] {
  return body.flatMap((node, index) => withNamedOperands(node, body[index - 1]?.end ?? start));
}
