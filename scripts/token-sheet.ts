import { propertyOf, toCss, TOKEN_NAMES, TOKENS, type Token, type TokenName } from '../src/ui/styles/tokens.ts';

const SHORT_NAMES: Partial<Record<TokenName, string>> = {
  'font-family': 'font',
  'font-family-mono': 'mono',
  'font-size': 'size',
  'content-width': 'width',
};

/** The private copy of a token, which is what the elements' styles read. */
export const privateOf = (name: TokenName): string => `--_${SHORT_NAMES[name] ?? name.replace('color-', '')}`;

function declare(name: TokenName): string[] {
  const { value, follows }: Token = TOKENS[name];
  const copy = privateOf(name);
  if (!follows) return [`${copy}: var(${propertyOf(name)}, ${toCss(value)});`];
  // A property that reads an unset one is itself unset, which lets the default through.
  return [`${copy}-auto: ${follows};`, `${copy}: var(${propertyOf(name)}, var(${copy}-auto, ${toCss(value)}));`];
}

/** The source of `src/ui/styles/tokens.styles.ts`. */
export function tokenSheet(): string {
  // Styles read the radii that follow `radius`, never that token itself.
  const declarations = TOKEN_NAMES.filter((name) => name !== 'radius').flatMap(declare);
  return `// Made from tokens.ts by \`npm run manifest\`. Do not edit.
import { css } from 'lit';

/** Reads each public token once, into a private copy. Assigning a public one here would hide the page's value. */
export const tokens = css\`
  :host {
    ${declarations.join('\n    ')}
  }
\`;
`;
}
