// What the build's plugins share for rewriting code by its syntax tree.
import type { ESTree } from 'vite';

export type Edit = [node: ESTree.Span, text: string];

type AnyFunction = ESTree.Function | ESTree.ArrowFunctionExpression;
type FunctionType = 'FunctionDeclaration' | 'FunctionExpression' | 'ArrowFunctionExpression';
type Visit = (node: AnyFunction) => void;

/** The code with each node replaced by its text. The nodes must not overlap. */
export function applyEdits(code: string, edits: Edit[]): string {
  return edits
    .sort(([a], [b]) => b.start - a.start)
    .reduce((text, [{ start, end }, replacement]) => text.slice(0, start) + replacement + text.slice(end), code);
}

/** A visitor's handlers for functions of every kind. */
export function onFunctions(enter: Visit, exit: Visit): Record<FunctionType | `${FunctionType}:exit`, Visit> {
  return {
    FunctionDeclaration: enter,
    FunctionExpression: enter,
    ArrowFunctionExpression: enter,
    'FunctionDeclaration:exit': exit,
    'FunctionExpression:exit': exit,
    'ArrowFunctionExpression:exit': exit,
  };
}

type Placed<T = ESTree.Node> = [node: T, parent?: ESTree.Node];

/** The node and all that is in it, each with its parent. */
export function nodesIn(root: ESTree.Node): Placed[] {
  const nodes: Placed[] = [[root]];
  const add = (value: unknown, parent: ESTree.Node): void => {
    if (Array.isArray(value)) for (const item of value) add(item, parent);
    else if (value && typeof value === 'object' && 'type' in value) nodes.push([value as ESTree.Node, parent]);
  };
  for (const [node] of nodes) add(Object.values(node), node);
  return nodes;
}

/** Whether a node names a variable, and not a property. */
export function isName(placed: Placed): placed is Placed<ESTree.IdentifierReference> {
  const [node, parent] = placed;
  if (node.type !== 'Identifier') return false;
  if (!parent || !('computed' in parent) || parent.computed) return true;
  return ('value' in parent && parent.value === node) || ('object' in parent && parent.object === node);
}
