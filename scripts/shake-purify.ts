import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { minifySync, parseSync, type Plugin } from 'vite';
import { withDefaults } from './fold-purify.ts';
import { applyEdits, type Edit, nodesIn } from './syntax-tree.ts';
import { declaredBy, namesIn } from './top-level-names.ts';

const SOURCE = resolve('src').replaceAll('\\', '/');
const PURIFY = /\/dompurify\/dist\/purify\.es\.mjs$/;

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

/** Every word of the files that call DOMPurify or our `sanitize`, and so every option and method that they can name. */
export function callersWords(): Set<string> {
  const callers = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(`${SOURCE}/${file}`, 'utf8'))
    .filter((source) => /dompurify|sanitize/i.test(source));
  return new Set(callers.join().match(/\w+/g));
}

/** DOMPurify without what our calls of it cannot reach. The minifier finds that, once the defaults are written in. */
export const smallPurify = (code: string): ReturnType<typeof minifySync> =>
  minifySync('purify.js', withDefaults(withoutHelpers(code), callersWords()), {
    module: true,
    mangle: false,
    compress: { target: 'es2022' },
    codegen: { legalComments: 'inline' },
    sourcemap: true,
  });

export function shakePurify(): Plugin {
  return {
    name: 'shake-purify',
    apply: 'build',
    transform: { filter: { id: PURIFY }, handler: smallPurify },
    buildEnd() {
      const copies = [...this.getModuleIds()].filter((id) => PURIFY.test(id)).map((id) => this.getModuleInfo(id));
      const importers = copies.flatMap((copy) => (copy ? [...copy.importers, ...copy.dynamicImporters] : []));
      const other = importers.find((id) => !id.startsWith(SOURCE));
      if (other) this.error(`${other} imports DOMPurify, which the build cuts down to what src/ uses.`);
    },
  };
}
