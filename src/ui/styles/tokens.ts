// The one source of the design tokens. `npm run manifest` makes the elements' sheet from it, and the build makes
// dist/tokens.css and dist/tokens.json. No element imports it, so its descriptions stay out of the bundle.

/** A CSS value, or a colour for each scheme. */
export type TokenValue = string | { readonly light: string; readonly dark: string };

export interface Token {
  /** Its type in design-token JSON. */
  readonly type: 'color' | 'dimension' | 'fontFamily' | 'number' | 'shadow';
  readonly value: TokenValue;
  readonly description: string;
  /** Its value while it is unset and the page has set a token that this expression reads. */
  readonly follows?: string;
}

function color(light: string, dark: string, description: string, follows?: string): Token {
  return { type: 'color', value: { light, dark }, description, follows };
}

function length(value: string, description: string, follows?: string): Token {
  return { type: 'dimension', value, description, follows };
}

const timesRadius = (factor: number): string => `calc(var(--agent-radius) * ${factor})`;

/** 1 below the luminance at which black and white contrast equally, else 0. Either then gives at least 4.5 to 1. */
const INK = 'clamp(0, (0.1791 - 0.2126 * r - 0.7152 * g - 0.0722 * b) * 1e6, 1)';

/** By name, without the `--agent-` prefix. */
export const TOKENS = {
  'color-accent': color(
    '#1f5bd0',
    '#8ab4ff',
    'The brand colour: links, focus and running work. Once set, the primary button and the soft tint follow it.',
  ),
  'color-primary': color('#1b1b1f', '#ededf0', 'Send, Approve and the launcher.', 'var(--agent-color-accent)'),
  'color-on-primary': color(
    '#ffffff',
    '#18181b',
    'Text on the primary colour. Black or white once that colour or the accent is set.',
    `color(from var(--agent-color-primary, var(--agent-color-accent)) srgb-linear ${INK} ${INK} ${INK} / 1)`,
  ),
  'color-accent-soft': color(
    '#ebf2ff',
    '#1c2842',
    'A background tinted with the accent.',
    'color-mix(in srgb, var(--agent-color-accent) 10%, var(--_bg))',
  ),
  'color-bg': color('#ffffff', '#18181b', 'The background of the thread.'),
  'color-surface': color('#f7f7f8', '#202024', 'The background of code, table heads and notices.'),
  'color-raised': color('#ffffff', '#27272b', 'The background of the composer and menus.'),
  'color-fill': color('#eeeef0', '#303036', "The user's bubble, hovered controls and inline code."),
  'color-border': color('#e2e2e6', '#36363c', 'Decorative hairlines.'),
  'color-border-strong': color('#85858f', '#7e7e89', 'The edges of fields, and pending rings.'),
  'color-text': color('#1b1b1f', '#ededf0', 'Body text.'),
  'color-text-muted': color('#5d5d67', '#a9a9b3', 'Labels, placeholders and comments in code.'),
  'color-success': color('#17703a', '#62cf8b', 'Finished work, added lines and strings in code.'),
  'color-success-soft': color('#e8f6ed', '#172e20', 'The background of added lines.'),
  'color-warning': color('#865400', '#f0bb55', 'Work that needs the user, and numbers in code.'),
  'color-warning-soft': color('#fff6e0', '#332813', 'The background of a request for approval.'),
  'color-danger': color('#b9251c', '#ff948a', 'Failed work and removed lines.'),
  'color-danger-soft': color('#fdeeec', '#3a1e1d', 'The background of errors and removed lines.'),
  'color-keyword': color('#7a35c2', '#cba6ff', 'Keywords in code.'),

  'font-family': { type: 'fontFamily', value: 'system-ui, sans-serif', description: 'The font of all text but code.' },
  'font-family-mono': {
    type: 'fontFamily',
    value: 'ui-monospace, Menlo, Consolas, monospace',
    description: 'The font of code.',
  },
  'font-size': length('max(1rem, 16px)', 'The size of body text, from which the other sizes derive.'),
  'line-height': { type: 'number', value: '1.625', description: 'The line height of body text.' },

  radius: length('8px', 'The corner radius of a button. Once set, every other radius follows it.'),
  'radius-s': length('6px', 'The corner radius of inline code.', timesRadius(0.75)),
  'radius-m': length('8px', 'The corner radius of buttons and fields.', 'var(--agent-radius)'),
  'radius-l': length('12px', 'The corner radius of cards and code blocks.', timesRadius(1.5)),
  'radius-xl': length('20px', "The corner radius of the user's bubble and the composer.", timesRadius(2.5)),
  'radius-round': length('999px', 'The corner radius of round buttons and pills.', timesRadius(3.5)),

  'space-1': length('4px', 'The smallest space, as between list items.'),
  'space-2': length('8px', 'The space between controls.'),
  'space-3': length('12px', 'The space between blocks, and inside cards.'),
  'space-4': length('16px', 'The space at the sides of the thread.'),
  'space-5': length('24px', 'The space between turns.'),
  'space-6': length('32px', 'The largest space, as at the sides of the Tools menu.'),
  'control-size': length('32px', 'The height of buttons. With a coarse pointer it is at least 44px.'),
  'content-width': length('704px', 'The width of the reading column.'),
  shadow: { type: 'shadow', value: '0 4px 16px rgb(0 0 0 / 8%)', description: 'The shadow of things that float.' },
} as const satisfies Record<string, Token>;

export type TokenName = keyof typeof TOKENS;
export const TOKEN_NAMES = Object.keys(TOKENS) as TokenName[];

export interface Theme {
  /** Names its file, `dist/themes/NAME.css`, and its class, `agent-theme-NAME`. */
  readonly name: string;
  readonly description: string;
  readonly tokens: Partial<Record<TokenName, TokenValue>>;
}

export const propertyOf = (name: string): string => `--agent-${name}`;

export function toCss(value: TokenValue): string {
  return typeof value === 'string' ? value : `light-dark(${value.light}, ${value.dark})`;
}

/** Custom properties and their values, for a rule or for `style.setProperty`. */
export function toProperties(tokens: Theme['tokens']): [property: string, value: string][] {
  return Object.entries(tokens).map(([name, value]) => [propertyOf(name), toCss(value)]);
}
