import { parseSync, type Plugin } from 'vite';
import { applyEdits, type Edit, nodesIn } from './syntax-tree.ts';
import { declaredBy, namesIn } from './top-level-names.ts';

/** Nothing makes one, but its methods are assigned as the file loads, so a bundler must keep it. */
const UNUSED = 'AsyncGenerator';
/** It stands for `const [a, b] = pair`, which every browser that we support can do itself. */
const DESTRUCTURE = '_slicedToArray';

/** DOMPurify without two helpers that its compiler adds. A helper stays if it is used in any other way than is known. */
export function withoutHelpers(code: string): string {
  const { program } = parseSync('purify.js', code);
  const textOf = ({ start, end }: { start: number; end: number }): string => code.slice(start, end);
  const edits: Edit[] = [];
  // No line moves, so source maps hold.
  const replace = (node: Edit[0], text: string): number => edits.push([node, text + textOf(node).replace(/.+/g, '')]);

  const mentions = program.body.filter((node) => namesIn(node).includes(UNUSED));
  if (mentions.every((node) => declaredBy(node).includes(UNUSED) || textOf(node).startsWith(`${UNUSED}.prototype`)))
    for (const node of mentions) replace(node, '');

  const helper = program.body.find((node) => declaredBy(node).includes(DESTRUCTURE));
  const uses = nodesIn(program).filter(([node, parent]) => textOf(node) === DESTRUCTURE && parent !== helper);
  if (helper && uses.every(([, call]) => call?.type === 'CallExpression' && textOf(call).endsWith(', 2)')))
    replace(helper, `function ${DESTRUCTURE}([first, second]) { return [first, second]; }`);
  return applyEdits(code, edits);
}

export function shakePurify(): Plugin {
  return {
    name: 'shake-purify',
    apply: 'build',
    transform: {
      filter: { id: /\/dompurify\/dist\/purify\.es\.mjs$/ },
      handler: (code) => ({ code: withoutHelpers(code), map: null }),
    },
  };
}
