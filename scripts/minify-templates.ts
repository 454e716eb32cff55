import { resolve } from 'node:path';
import { Features, transform } from 'lightningcss';
import { parseSync, type Plugin, Visitor } from 'vite';
import { applyEdits, type Edit } from './syntax-tree.ts';

const SOURCE = resolve('src').replaceAll('\\', '/');

function minifyCss(source: string): string {
  const { code } = transform({
    filename: 'styles.css',
    code: Buffer.from(source),
    minify: true,
    exclude: Features.LightDark | Features.Nesting | Features.LogicalProperties,
  });
  return code.toString().replaceAll('\\', '\\\\');
}

/** Minifies `css` templates, which a JavaScript minifier must leave alone. No line after one moves, so source maps hold. */
export function minifyStyles(code: string): string {
  return code.replace(/(?<![\w.`])css ?`([^`]*)`/g, (whole, body: string) => {
    if (body.includes('${')) return whole;
    const minified = minifyCss(body.replaceAll('\\\\', '\\')).replaceAll('\\', '\\\\');
    return `css\`${minified}\`${body.replace(/[^\n]/g, '')}`;
  });
}

/** Stands for an expression, which no source has in it. */
const HOLE = '\0';
const START_TAG = /<[a-z](?:"[^"]*"|'[^']*'|[^"'>])*>/g;
/** A value in quotes, or white space between values. */
const IN_TAG = /"[^"]*"|'[^']*'|\s+/g;

/** A tag with single spaces, and with no quotes around a value of one word. */
const tightenTag = (tag: string): string =>
  tag.replace(IN_TAG, (found, at: number) => {
    const next = tag.charAt(at + found.length);
    if (/^\s/.test(found)) return next === '>' ? '' : ' ';
    return /^"[\w-]+"$/.test(found) && /[\s>]/.test(next) ? found.slice(1, -1) : found;
  });

/** The texts of an `html` template, without indentation. Between tags each line end stays, so the layout holds. */
export const minifyMarkup = (texts: string[]): string[] =>
  texts.join(HOLE).replace(/\n +/g, '\n').replace(START_TAG, tightenTag).split(HOLE);

const lineEndsIn = (text: string): number => text.split('\n').length - 1;

/** The line ends that a text loses follow it as code, so source maps hold. */
function withMinifiedMarkup(code: string, file: string): string {
  const edits: Edit[] = [];
  new Visitor({
    TaggedTemplateExpression({ tag, quasi: { quasis } }) {
      if (tag.type !== 'Identifier' || tag.name !== 'html') return;
      // In TypeScript, the span of a text takes in the signs around it.
      const texts = minifyMarkup(quasis.map(({ start, end }) => code.slice(start, end)));
      quasis.forEach((given, index) => {
        const text = texts[index] as string;
        edits.push([given, text + '\n'.repeat(lineEndsIn(given.value.raw) - lineEndsIn(text))]);
      });
    },
  }).visit(parseSync(file, code).program);
  return applyEdits(code, edits);
}

export function minifyTemplates(): Plugin {
  return {
    name: 'minify-templates',
    enforce: 'pre',
    transform: {
      filter: { id: `${SOURCE}/**/*.ts`, code: /\b(css|html)`/ },
      handler: (code, id) => ({
        code: withMinifiedMarkup(minifyStyles(code), id),
        map: null,
      }),
    },
  };
}
