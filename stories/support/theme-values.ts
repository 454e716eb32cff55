// What the theme editor's fields mean as CSS.
import { propertyOf, type Theme, type Token, TOKEN_NAMES, TOKENS } from '../../src/ui/styles/tokens.js';

export const SCHEMES = ['light', 'dark'] as const;
export type Pair = Record<(typeof SCHEMES)[number], string>;

/** What was typed for each token, or the colours that were chosen. */
export type Choices = Record<string, string | Partial<Pair> | undefined>;

export interface Reading {
  /** The tokens to set. */
  tokens: Theme['tokens'];
  /** The colours on show, also of the tokens that are not set. */
  colors: Record<string, Pair>;
}

/** For each type of token: a property that takes the same values, and one such value. */
const TYPES = {
  color: ['color', '#1f5bd0'],
  dimension: ['padding-top', '12px'],
  fontFamily: ['font-family', 'Georgia, serif'],
  number: ['line-height', '1.5'],
  shadow: ['box-shadow', '0 2px 8px #0003'],
} as const;

const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });

const familiesIn = (text: string): string[] =>
  text
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);

/** Typed text as a CSS value, or nothing if it is not one. A bare length gets `px`, and a font the quotes that it needs. */
function valueOf({ type }: Token, typed: string): string | undefined {
  let value = typed.trim().replace(/;$/, '');
  if (type === 'dimension' && /^[\d.]+$/.test(value)) value += 'px';
  if (type === 'fontFamily' && !CSS.supports('font-family', value)) {
    const quoted = (name: string): string =>
      CSS.supports('font-family', name) || /['"]/.test(name) ? name : `'${name}'`;
    value = familiesIn(value).map(quoted).join(', ');
  }
  return CSS.supports(TYPES[type][0], value) ? value : undefined;
}

function isInstalled(family: string): boolean {
  const widthIn = (font: string): unknown =>
    canvas && Object.assign(canvas, { font: `16px ${font}` }).measureText('Wide illusion 字').width;
  return ['serif', 'monospace'].some((other) => widthIn(`${family}, ${other}`) !== widthIn(other));
}

/** Why typed text changes nothing, if it does not. */
export function remarkOn(token: Token, typed: string): { text: string; isInvalid: boolean } | undefined {
  if (!typed.trim()) return undefined;
  const value = valueOf(token, typed);
  if (!value) return { text: `Not used. Write a value such as ${TYPES[token.type][1]}.`, isInvalid: true };
  const [first = ''] = familiesIn(value);
  return token.type === 'fontFamily' && !/^(ui-|var\()/.test(first) && !isInstalled(first)
    ? { text: `${first} is not installed here, so a fallback shows. Your page has to load it.`, isInvalid: false }
    : undefined;
}

function toHex(color: string): string {
  if (canvas) Object.assign(canvas, { fillStyle: color }).fillRect(0, 0, 1, 1);
  const channels = canvas?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [];
  return `#${[...channels].map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** The colour of a token that is not set. The browser works it out, as it does for the elements. */
function unsetColor({ follows }: Token, usual: string, set: string): string {
  if (!follows) return usual;
  const probe = document.createElement('i');
  probe.style.cssText = `${set} --follows: ${follows}; color: var(--follows, ${usual})`;
  document.body.append(probe);
  const { color } = getComputedStyle(probe);
  probe.remove();
  return toHex(color);
}

/** A colour that is chosen for one scheme stays as it was in the other. */
export function read(choices: Choices): Reading {
  const tokens: Theme['tokens'] = {};
  const colors: Reading['colors'] = {};
  const pairOf = (choice: Choices[string]): Partial<Pair> | undefined =>
    typeof choice === 'string' ? { light: choice, dark: choice } : choice;
  const background = { ...(TOKENS['color-bg'].value as Pair), ...pairOf(choices['color-bg']) };
  // A colour follows only the background and colours that come before it.
  const set = { light: `--_bg: ${background.light};`, dark: `--_bg: ${background.dark};` };
  for (const name of TOKEN_NAMES) {
    const token: Token = TOKENS[name];
    const [usual, choice] = [token.value, choices[name]];
    if (typeof usual === 'string') {
      const value = typeof choice === 'string' && valueOf(token, choice);
      if (value) tokens[name] = value;
      continue;
    }
    const colorIn = (scheme: keyof Pair): string =>
      pairOf(choice)?.[scheme] ?? unsetColor(token, usual[scheme], set[scheme]);
    const pair = (colors[name] = { light: colorIn('light'), dark: colorIn('dark') });
    if (!choice) continue;
    tokens[name] = pair;
    for (const scheme of SCHEMES) set[scheme] += `${propertyOf(name)}: ${pair[scheme]};`;
  }
  return { tokens, colors };
}
