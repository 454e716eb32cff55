// Works out which top-level statements of a built file must stay before which others.
import type { ESTree } from 'vite';
import type { Rule } from './arrange.ts';
import { changingNames, declaredBy, namesIn } from './top-level-names.ts';

/** What a declaration needs as it is evaluated: the names that it reads, and those that it calls. */
interface Needs {
  reads: string[];
  calls: string[];
}

const COLLECTIONS = /^(Weak)?(Map|Set)$/;

/** Whether evaluating the node only makes a value, whatever has run before. Anything unknown counts as running code. */
export function isInert(node: ESTree.Node | null, needs: Needs = { reads: [], calls: [] }): boolean {
  const all = (...nodes: (ESTree.Node | null)[]): boolean => nodes.every((child) => isInert(child, needs));
  if (!node) return true;
  switch (node.type) {
    case 'Literal':
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return true;
    case 'Identifier':
      needs.reads.push(node.name);
      return true;
    case 'VariableDeclaration':
      return node.declarations.every(({ id, init }) => id.type === 'Identifier' && all(init));
    case 'ArrayExpression':
      return all(...node.elements);
    case 'ObjectExpression':
      return all(...node.properties);
    case 'TemplateLiteral':
      return node.expressions.every(({ type }) => type === 'Literal');
    case 'UnaryExpression':
      return node.argument.type === 'Literal';
    // The tags are Lit's, which only wrap what they are given.
    case 'TaggedTemplateExpression':
      return node.tag.type === 'Identifier' && needs.calls.push(node.tag.name) > 0 && all(...node.quasi.expressions);
    case 'NewExpression':
      return (
        node.callee.type === 'Identifier' &&
        COLLECTIONS.test(node.callee.name) &&
        node.arguments.every((items) => items.type === 'ArrayExpression' && all(items))
      );
    case 'ClassDeclaration':
    case 'ClassExpression':
      return all(node.superClass, ...node.body.body);
    case 'Property':
    case 'MethodDefinition':
      return all(node.computed ? node.key : null, node.value);
    case 'PropertyDefinition':
      return all(node.computed ? node.key : null, node.static ? node.value : null);
    // An element's `static styles` are set once, in its class.
    case 'StaticBlock':
      return node.body.every(
        (line) =>
          line.type === 'ExpressionStatement' &&
          line.expression.type === 'AssignmentExpression' &&
          isStyles(line.expression.left) &&
          line.expression.left.object.type === 'ThisExpression' &&
          all(line.expression.right),
      );
    case 'SpreadElement':
      return isStyles(node.argument) && all(node.argument.object);
    default:
      return false;
  }
}

const isStyles = (node: ESTree.Node): node is ESTree.MemberExpression =>
  node.type === 'MemberExpression' && !node.computed && 'name' in node.property && node.property.name === 'styles';

/**
 * Pairs of statements, by index, of which the first must stay before the second. Statements that run code keep their
 * order. A declaration stays after what it reads, and before any later code that could get at it.
 */
export function orderRules(statements: ESTree.Node[]): Rule[] {
  const places = new Map(statements.flatMap((node, index) => declaredBy(node).map((name) => [name, index] as const)));
  const placesOf = (names: string[]): number[] => names.flatMap((name) => places.get(name) ?? []);
  const mentions = statements.map((node) => placesOf(namesIn(node)));
  const reach = (from: number[], reached = new Set<number>()): Set<number> => {
    for (const index of from) if (!reached.has(index)) reach(mentions[index] ?? [], reached.add(index));
    return reached;
  };
  const changing = changingNames(statements);
  const rules: Rule[] = [];
  // Code that has run may have stored a function, so what it could get at stays within reach of all later code.
  const reached = new Set<number>();
  let waiting: number[] = [];
  let lastRun: number | undefined;

  statements.forEach((statement, index) => {
    // It is hoisted, so its place never matters.
    if (statement.type === 'FunctionDeclaration') return;
    const needs: Needs = { reads: [], calls: [] };
    const stayAfter = (others: Iterable<number>): void => {
      for (const other of others)
        if (other < index && statements[other]?.type !== 'FunctionDeclaration') rules.push([other, index]);
    };
    if (isInert(statement, needs) && ![...needs.reads, ...declaredBy(statement)].some((name) => changing.has(name))) {
      stayAfter([...placesOf(needs.reads), ...reach(placesOf(needs.calls))]);
      waiting.push(index);
      return;
    }
    reach([index], reached);
    stayAfter([lastRun ?? index, ...waiting.filter((other) => reached.has(other))]);
    waiting = waiting.filter((other) => !reached.has(other));
    lastRun = index;
  });
  return rules;
}
