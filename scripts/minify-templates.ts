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
  return code.replace(/\bcss ?`([^`]*)`/g, (whole, body: string) => {
    if (body.includes('${')) return whole;
    const minified = minifyCss(body.replaceAll('\\\\', '\\')).replaceAll('\\', '\\\\');
    return `css\`${minified}\`${body.replace(/[^\n]/g, '')}`;
  });
}

/** Takes the indentation out of `html` templates. Each line end stays, so both the layout and source maps hold. */
function dedentMarkup(code: string, file: string): string {
  const edits: Edit[] = [];
  new Visitor({
    TaggedTemplateExpression({ tag, quasi }) {
      if (tag.type !== 'Identifier' || tag.name !== 'html') return;
      for (const text of quasi.quasis) edits.push([text, code.slice(text.start, text.end).replace(/\n +/g, '\n')]);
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
        code: id.endsWith('.styles.ts') ? minifyStyles(code) : dedentMarkup(code, id),
        map: null,
      }),
    },
  };
}
