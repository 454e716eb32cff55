// A name costs gzip some bytes. It pays for a value that is written very often, and not for one that is used once.
import { type ESTree, parseSync } from 'vite';
import { isName, nodesIn } from './syntax-tree.ts';
import { type Part, writeParts } from './write-parts.ts';

type Change = [node: ESTree.Span, ...parts: Part[]];

const MIN_USES = 14;
/** Words, `undefined`, and built-in functions that give the same result wherever they are called from. */
const NAMEABLE = /^("[\w-]{6,}"|void 0|(Object|Array|JSON)\.(?!prototype)\w+|Math\.(min|max))$/;

const isTypeOf = (node: ESTree.Node): boolean => node.type === 'UnaryExpression' && node.operator === 'typeof';

/** Whether any expression could stand in the node's place. */
function isValue(node: ESTree.Node, parent: ESTree.Node | undefined): boolean {
  if (!parent || /^(Import|Export|ExpressionStatement)/.test(parent.type)) return false;
  if ('key' in parent && parent.key.start === node.start) return false;
  // Engines compile `typeof x === "string"` to one check only if the word is written there.
  return !(parent.type === 'BinaryExpression' && [parent.left, parent.right].some(isTypeOf));
}

function nameCommonValues(code: string, program: ESTree.Program): Change[] {
  const uses = new Map<string, ESTree.Span[]>();
  for (const [node, parent] of nodesIn(program)) {
    const text = /^(Literal|MemberExpression|UnaryExpression)$/.test(node.type) ? code.slice(node.start, node.end) : '';
    if (NAMEABLE.test(text) && isValue(node, parent)) uses.set(text, [...(uses.get(text) ?? []), node]);
  }
  const values = [...uses].filter(([, nodes]) => nodes.length >= MIN_USES);
  // The minifier would write a plain constant back in.
  const declaration = `var [${values.map((_, index) => `__value${index}`)}] = [${values.map(([text]) => text)}];`;
  return [
    [{ start: 0, end: 0 }, declaration],
    ...values.flatMap(([, nodes], index) => nodes.map((node): Change => [node, ` __value${index} `])),
  ];
}

/** A pattern without the flags `g` and `y` has no state, so it may be made anew for each use. */
function inlinePatterns(program: ESTree.Program): Change[] {
  const mentions = new Map<string, [ESTree.Node, ESTree.Node?][]>();
  for (const placed of nodesIn(program))
    if (isName(placed)) mentions.set(placed[0].name, [...(mentions.get(placed[0].name) ?? []), placed]);
  const declarators = program.body.flatMap((node) => (node.type === 'VariableDeclaration' ? node.declarations : []));
  return declarators.flatMap(({ id, init }): Change[] => {
    if (id.type !== 'Identifier' || !init || !('regex' in init) || /[gy]/.test(init.regex.flags)) return [];
    const [use, ...others] = mentions.get(id.name)?.filter(([node]) => node !== id) ?? [];
    // The minifier drops the name, which nothing reads any more.
    return use && !others.length && isValue(use[0], use[1])
      ? [
          [use[0], ' ', init, ' '],
          [init, '0'],
        ]
      : [];
  });
}

export function nameValues(code: string): ReturnType<typeof writeParts> {
  const { program } = parseSync('chunk.js', code);
  const changes = [...nameCommonValues(code, program), ...inlinePatterns(program)];
  const parts: Part[] = [];
  let start = 0;
  for (const [node, ...replacement] of changes.sort(([a], [b]) => a.start - b.start)) {
    parts.push({ start, end: node.start }, ...replacement);
    start = node.end;
  }
  return writeParts(code, [...parts, { start, end: code.length }]);
}
