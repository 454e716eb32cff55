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

/** Minifies `css` templates, which a JavaScript minifier must leave alone. No line after one moves, so source maps hold. */
export function minifyStyles(code: string): string {
  return code.replace(/\bcss ?`([^`]*)`/g, (whole, body: string) => {
    if (body.includes('${')) return whole;
    const minified = minifyCss(body.replaceAll('\\\\', '\\')).replaceAll('\\', '\\\\');
    return `css\`${minified}\`${body.replace(/[^\n]/g, '')}`;
  });
}

export function minifyTemplates(): Plugin {
  return {
    name: 'minify-templates',
    enforce: 'pre',
    transform: { filter: { id: /\.styles\.ts$/ }, handler: (code) => ({ code: minifyStyles(code), map: null }) },
  };
}
