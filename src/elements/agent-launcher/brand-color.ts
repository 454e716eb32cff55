/** 1 below the luminance at which black and white contrast equally, else 0. Either then gives at least 4.5 to 1. */
const INK = 'clamp(0,(.1791 - .2126*r - .7152*g - .0722*b)*1e6,1) ';

/** Makes a colour the primary one inside an element, opaque, with black or white on it. Anything else gives the theme's. */
export function applyBrandColor({ style }: HTMLElement, color: string): void {
  const named = color.trim().replace(/^(?=[\da-f]+$)/i, '#');
  const fill = `color(from ${named} srgb clamp(0,r,1) clamp(0,g,1) clamp(0,b,1)/1)`;
  const ink = `color(from ${fill} srgb-linear ${INK.repeat(3)})`;
  const isColor = CSS.supports('color', ink);
  for (const name of ['--agent-color-primary', '--_primary']) style.setProperty(name, isColor ? fill : '');
  for (const name of ['--agent-color-on-primary', '--_on-primary']) style.setProperty(name, isColor ? ink : '');
}
