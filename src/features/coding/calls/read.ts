import type { Json, JsonObject } from '../../../toolkit/core.js';
import type { Run } from '../compare.js';
import { Fields, PATH_FIELDS } from './fields.js';

export interface Read {
  kind: 'read';
  path: string;
  rest: JsonObject;
}

/** A line as tools number it: `cat -n`, `1→`, `1: ` or `00001| `. */
const NUMBERED = /^ *(\d{1,9})(?:\t|→|[:|](?: |$))/;
/** What stands above the lines: OpenCode's tags, and the sentences of Anthropic's editor and of Qwen Code. */
const OPENING =
  /^(?:(?:<path>.*\n(?:<type>.*\n)?)?<(content|file)>\n|Here's the result of running .*\n|Showing lines (\d+)-\d+ of .*\n\n---\n\n)/;
const RANGE_FIELDS = ['offset', 'start_line', 'startLine', 'line', 'tail', 'view_range'];

export function readRead(input: Json | undefined): Read | undefined {
  const fields = new Fields(input);
  const path = fields.text(PATH_FIELDS);
  return path ? { kind: 'read', path, rest: fields.rest } : undefined;
}

/** The lines of a file in a tool's result. Numbers that the tool printed move to the margin. */
export function linesOfRead(text: string, { rest }: Read): Run[] {
  const [opening = '', tag, stated] = OPENING.exec(text) ?? [];
  const lines = text
    .slice(opening.length)
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
  const isPart = RANGE_FIELDS.some((name) => rest[name]);
  const numberAt = (index: number): number => Number(NUMBERED.exec(lines[index] ?? '')?.[1]);
  const first = numberAt(0);
  let count = 0;
  if (first === 1 || isPart) while (numberAt(count) === first + count) count++;
  // What a tool adds below the lines follows a blank line or a tag. Otherwise the numbers are the file's own.
  if (count && /^($|[<[(])/.test(lines[count] ?? '')) {
    const code = lines.slice(0, count).map((line) => line.replace(NUMBERED, ''));
    const notes = lines.slice(count).filter((line) => line && line !== `</${tag}>`);
    return [
      { type: 'same', lines: code, after: first },
      { type: 'note', lines: notes },
    ];
  }
  if (stated)
    return [
      { type: 'note', lines: opening.split('\n', 1) },
      { type: 'same', lines, after: Number(stated) },
    ];
  // Tools count an offset from 0 or from 1, and a wrong number is worse than none.
  return [{ type: 'same', lines: opening ? text.split(/\r?\n/) : lines, after: isPart ? undefined : 1 }];
}
