import { type ESTree, parseSync } from 'vite';
import { arrange } from './arrange.ts';
import { withArrows } from './arrow-functions.ts';
import { splitStatements, type Statement } from './split-statements.ts';
import { isName, nodesIn } from './syntax-tree.ts';
import { declaredBy } from './top-level-names.ts';
import { writeParts } from './write-parts.ts';

/** The statements of a module, or of the function that a chunk has been made into. */
function bodyOf({ body }: ESTree.Program): ESTree.Node[] {
  const [only] = body;
  const value = body.length === 1 && only?.type === 'ExportDefaultDeclaration' ? only.declaration : undefined;
  return value?.type === 'ArrowFunctionExpression' && value.body.type === 'BlockStatement' ? value.body.body : body;
}

/** The statements much as the minifier will leave them. One character of two bytes stands for each top-level name. */
function asMinified(code: string, statements: Statement[]): string[] {
  const names = statements.flatMap(({ node }) => declaredBy(node)).filter((name) => name.length > 2);
  const signs = new Map(names.map((name, index) => [name, String.fromCharCode(0x100 + index)]));
  const characters = code.split('');
  for (const placed of statements.flatMap(({ node }) => nodesIn(node))) {
    const [node] = placed;
    if ((isName(placed) || node.type === 'PrivateIdentifier') && 'name' in node && node.end)
      characters.fill('', node.start, node.end)[node.start] = signs.get(node.name as string) ?? 'e';
  }
  return statements.map(({ parts }) =>
    parts.map((part) => (typeof part === 'string' ? 'e' : characters.slice(part.start, part.end).join(''))).join(''),
  );
}

/** Puts declarations that are alike side by side, where gzip finds their repeats. What runs keeps its order. */
export function reorderStatements(code: string): ReturnType<typeof writeParts> {
  const body = bodyOf(parseSync('chunk.js', code, { preserveParens: false }).program);
  const [start, end] = [body[0]?.start ?? 0, body.at(-1)?.end ?? 0];
  const { statements, rules } = withArrows(code, splitStatements(body, start));
  const order = arrange(asMinified(code, statements), rules);
  const moved = order.flatMap((index) => [...(statements[index]?.parts ?? []), ';']);
  return writeParts(code, [{ start: 0, end: start }, ...moved, { start: end, end: code.length }]);
}
