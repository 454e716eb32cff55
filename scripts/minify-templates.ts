import { Features, transform } from 'lightningcss';
import type { Plugin } from 'vite';

function minifyCss(source: string): string {
  const { code } = transform({
    filename: 'styles.css',
    code: Buffer.from(source),
    minify: true,
    exclude: Features.LightDark | Features.Nesting | Features.LogicalProperties,
  });
  return code.toString().replaceAll('\\', '\\\\');
}

/** Minifies `css` templates, which a JavaScript minifier must leave alone. One with a binding is skipped. */
export function minifyTemplates(): Plugin {
  return {
    name: 'minify-templates',
    enforce: 'pre',
    transform: {
      filter: { id: /\.styles\.ts$/ },
      handler: (code: string) => ({
        code: code.replace(/\bcss`([^`]*)`/g, (whole, body: string) =>
          body.includes('${') ? whole : `css\`${minifyCss(body.replaceAll('\\\\', '\\')).replaceAll('\\', '\\\\')}\``,
        ),
        map: { mappings: '' },
      }),
    },
  };
}
