import { ENVIRONMENT } from '../inline/math.js';
import type { OpenMath, Paragraph } from './blocks.js';
import type { Line } from './line.js';

/** More lines than any formula has. */
const MAX_LINES = 200;

/** The display math that the last line of a paragraph leaves open. */
export function mathOpenedBy(line: string, textBefore: string): OpenMath | undefined {
  const [, name] = ENVIRONMENT.exec(line) ?? [];
  if (!name && !line.includes('$$') && !line.includes('\\[')) return undefined;
  let closer = name && `\\end${name}`;
  for (const [mark] of line.matchAll(/`[^`]*`|\\end\{[\w*]*\}|\\.|\${2,}/g)) {
    if (mark === closer) closer = undefined;
    else closer ??= mark === '$$' ? mark : mark === '\\[' ? '\\]' : undefined;
  }
  const isAlone = name ? !line.trim().includes(' ') : line.trim().length === 2;
  return closer ? { closer, isAlone, textBefore, lines: [] } : undefined;
}

/** Adds a line to a paragraph's open math, however much it looks like Markdown. False if the math ends here. */
export function addMathLine(paragraph: Paragraph, math: OpenMath, line: Line, isInContainers: boolean): boolean {
  const { body } = line;
  const goesOn = math.isAlone ? isInContainers || body !== '' : isInContainers && body !== '';
  if (!goesOn || math.lines.length >= MAX_LINES || /^(?:```|~~~|#{1,6} )/.test(body)) return false;
  paragraph.text += `\n${body}`;
  paragraph.math = body.includes(math.closer) ? undefined : { ...math, lines: [...math.lines, line.text] };
  return true;
}
