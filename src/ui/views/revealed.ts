import { html } from 'lit';

// Joiners and variation selectors are left alone inside emoji and the scripts that are spelled with them.
const INVISIBLE =
  /((?![\n\t]|\r\n|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{sc=Arabic}\p{Mn}])[\u200C\u200D]|(?<=\p{Emoji})\uFE0F)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800])/u;

const codeOf = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;

/** Text with each character that is invisible, or that reorders its neighbours, shown as its code point. */
export function revealInvisibles(text: string): unknown[] {
  return text.split(INVISIBLE).map((piece, index) => (index % 2 ? html`<mark>${codeOf(piece)}</mark>` : piece));
}

/** The code points of such characters, for text in a field, where they cannot be marked. */
export function invisiblesIn(text: string): string {
  return [...new Set(text.split(INVISIBLE).filter((_, index) => index % 2))].map(codeOf).join(' ');
}
