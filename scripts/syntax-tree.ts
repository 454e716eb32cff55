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
