import type { Json } from './json.js';

const TOKEN = /[ \t\r\n]*([{}[\]:,"]|true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)/y;
// Bounded, because an engine keeps a frame for each repetition of a group.
const STRING_RUN = /(?:[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){1,1000}/y;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Where the valid content of a string ends. */
function endOfString(text: string, start: number): number {
  let at = start;
  while (matchAt(STRING_RUN, text, at)) at = STRING_RUN.lastIndex;
  return at;
}

/**
 * As much as can be read of JSON that is still arriving, or that breaks off. It cuts the text after the last value,
 * closes what is open there and leaves the rest to `JSON.parse`, so the result is as safe and exact as that.
 */
export function parseUnfinished(text: string, maxDepth: number): Json | undefined {
  const closers: string[] = [];
  let expected: 'value' | 'key' | ':' | ',' = 'value';
  let at = 0;
  let end = 0;
  let quote = '';

  for (let token; !quote && (token = matchAt(TOKEN, text, at)?.[1]);) {
    // A bracket may close directly after a value or after its opening, and not after a comma or a key.
    const mayClose = at === end;
    at = TOKEN.lastIndex;
    if (token === '"') at = endOfString(text, at) + 1;

    if (token === closers.at(-1) && mayClose) {
      closers.pop();
      [expected, end] = [',', at];
    } else if (token === expected && closers.length) {
      expected = token === ',' && closers.at(-1) === '}' ? 'key' : 'value';
    } else if (expected === 'key' && token === '"' && text[at - 1] === '"') {
      expected = ':';
    } else if (expected !== 'value' || '}]:,'.includes(token)) {
      break;
    } else if (token === '{' || token === '[') {
      if (closers.push(token === '{' ? '}' : ']') > maxDepth) return undefined;
      [expected, end] = [token === '{' ? 'key' : 'value', at];
    } else {
      if (token === '"' && text[at - 1] !== '"') quote = '"';
      [expected, end] = [',', at - quote.length];
    }
  }
  return end ? (JSON.parse(text.slice(0, end) + quote + closers.reverse().join('')) as Json) : undefined;
}
