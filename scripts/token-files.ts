import {
  propertyOf,
  type Theme,
  toCss,
  type Token,
  TOKEN_NAMES,
  type TokenName,
  TOKENS,
} from '../src/ui/styles/tokens.ts';
import { compact } from '../themes/compact.ts';
import { THEMES } from '../themes/index.ts';

function rule(comment: string, selector: string, values: [TokenName, string][]): string {
  const lines = values.map(([name, value]) => `  ${propertyOf(name)}: ${value};\n`);
  return `/* ${comment} */\n${selector} {\n${lines.join('')}}\n`;
}

/** What a theme of colours, fonts and shapes decides. Sizes are left to the density and the page. */
const LOOK = TOKEN_NAMES.filter((name) => /^(color|radius|font-family|shadow)/.test(name));

/** With no specificity at the root, so that any rule of the page wins. `initial` undoes a theme further up. */
function themeCss({ name, description, tokens }: Theme, unset: TokenName[] = []): string {
  const names = TOKEN_NAMES.filter((token) => tokens[token] || unset.includes(token));
  const values = names.map((token): [TokenName, string] => [token, toCss(tokens[token] ?? 'initial')]);
  return rule(description, `:where(:root, :host),\n.agent-theme-${name}`, values);
}

function colorJson(hex: string, alpha = 1): object {
  const components = [1, 3, 5].map((at) => Number((parseInt(hex.slice(at, at + 2), 16) / 255).toFixed(4)));
  return { colorSpace: 'srgb', components, alpha, hex };
}

const pixels = (value: number): object => ({ value, unit: 'px' });

function valueJson(type: Token['type'], css: string): unknown {
  const numbers = (css.match(/[\d.]+/g) ?? []).map(Number);
  switch (type) {
    case 'color':
      return colorJson(css);
    case 'fontFamily':
      return css.split(', ');
    case 'number':
      return Number(css);
    case 'dimension':
      // The format has no `max()`, whose last argument is the size in pixels.
      return pixels(numbers.at(-1) ?? 0);
    case 'shadow': {
      const [x = 0, y = 0, blur = 0, red = 0, green = 0, blue = 0, percent = 100] = numbers;
      const color = colorJson(`#${Buffer.from([red, green, blue]).toString('hex')}`, percent / 100);
      return { color, offsetX: pixels(x), offsetY: pixels(y), blur: pixels(blur), spread: pixels(0) };
    }
  }
}

/** The format of the Design Tokens Community Group. It has no modes, so each colour scheme is a group. */
function tokensJson(): object {
  const color: Record<'light' | 'dark', Record<string, object>> = { light: {}, dark: {} };
  const others: Record<string, object> = {};
  for (const name of TOKEN_NAMES) {
    const { type, value, description }: Token = TOKENS[name];
    const entry = (css: string): object => ({
      $type: type,
      $value: valueJson(type, css),
      $description: description,
      $extensions: { 'agent-ui-elements': { cssProperty: propertyOf(name) } },
    });
    if (typeof value === 'string') others[name] = entry(value);
    else
      for (const scheme of ['light', 'dark'] as const) color[scheme][name.replace('color-', '')] = entry(value[scheme]);
  }
  return { color, ...others };
}

/** The tokens and themes that are shipped, by their paths in dist/. */
export function tokenFiles(): Record<string, string> {
  return {
    'tokens.css': rule(
      'Every token at its default. With all of them set, none follows the accent or the radius until it is `initial`.',
      ':where(:root, :host)',
      TOKEN_NAMES.map((name) => [name, toCss(TOKENS[name].value)]),
    ),
    'tokens.json': `${JSON.stringify(tokensJson(), null, 2)}\n`,
    'themes/compact.css': themeCss(compact),
    ...Object.fromEntries(THEMES.map((theme) => [`themes/${theme.name}.css`, themeCss(theme, LOOK)])),
  };
}
