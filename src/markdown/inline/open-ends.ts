import type { Tokens } from 'marked';

/** A bracket that stays open for more characters than this does not start a link. */
const MAX_LABEL_LENGTH = 300;
const MAX_LABEL_DEPTH = 3;
const UNFINISHED_TARGET = /^(?:\[[^\]\n]*|\((?:<[^>]*>?|\S*)(?:\s+(?:["'(].*)?)?)?$/;

/** The start of a marker at the very end of a text that is still arriving. The next character says what it is. */
export const HALF_MARKER =
  /^(?:[*_~]{1,6}|[\\!]|\\\[\s*|\\b(?:e[gin]{0,3}(?:\{[\w*]*)?)?|<(?:b(?:r ?\/?)?)?|&(?:#\w*|[a-z]{0,8})|\[\^[^\s\]]*)$/;
export const HALF_TAG = /^<(?:\/?[a-z][^<>]{0,2000}|\/)$/i;

/** A code span that has not closed yet, without any part of its closing run. */
export function readOpenCode(src: string): Tokens.Codespan {
  const text = src.replace(/^`+ ?/, '').replace(/`{1,8}$/, '');
  return { type: 'codespan', raw: src, text: text.replaceAll('\n', ' ') };
}

/** The label of a link or image whose end has not arrived. After a word, as in `list[0`, only an address makes one. */
export function readOpenLabel(src: string, followsWord: boolean): string | undefined {
  const start = src.indexOf('[') + 1;
  let depth = 0;
  for (let index = start; index < src.length; index++) {
    const character = src[index];
    if (character === '\n' || index > MAX_LABEL_LENGTH) return undefined;
    if (character === '\\') index++;
    else if (character === '[' && ++depth > MAX_LABEL_DEPTH) return undefined;
    else if (character === ']' && depth-- === 0) {
      const target = src.slice(index + 1);
      const isOpen = UNFINISHED_TARGET.test(target) && (!followsWord || target.startsWith('('));
      return isOpen ? src.slice(start, index) : undefined;
    }
  }
  return followsWord ? undefined : src.slice(start);
}
