/** Deeper levels get no more indentation, which would grow with the square of the depth. */
const MAX_INDENT = 32;

/** JSON laid out for reading, with every number and key as written. Throws if it is not JSON. */
export function indentJson(text: string): string {
  JSON.parse(text.trim());
  let depth = 0;
  const lineBreak = (step: number): string => `\n${'  '.repeat(Math.min((depth += step), MAX_INDENT))}`;
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[[{]\s*[\]}]|[[\]{},:]|\s+/g, (token) => {
    if (token === ',') return token + lineBreak(0);
    if (token === ':') return ': ';
    if (token === '[' || token === '{') return token + lineBreak(1);
    if (token === ']' || token === '}') return lineBreak(-1) + token;
    return token[0] === '"' ? token : token.replace(/\s/g, '');
  });
}
