import { markdownText } from '../../toolkit/content.js';
import { type Message, type Part, type TaskPart, withoutMentionIds } from '../../toolkit/core.js';

export type Reading = Parameters<typeof markdownText>[1];

/** The time for which reading may go on before the page gets a turn. */
const SLICE_MS = 20;

const texts = new WeakMap<Part, string>();
/** Reads that run side by side share one slice, and one pause. */
let pause: Promise<unknown> | undefined;
let sliceEnd = 0;

const leavesOf = (value: unknown): string =>
  value && typeof value === 'object' ? Object.values(value).map(leavesOf).join('\n') : String(value ?? '');

const titlesOf = ({ title, steps = [] }: TaskPart['steps'][number]): unknown => [title, steps.map(titlesOf)];

function fieldsOf(part: Part): unknown {
  switch (part.type) {
    case 'reasoning':
      return part.text;
    case 'tool':
      return part.mapped ? '' : [part.title ?? part.name, part.input, part.messages ? '' : part.output, part.error];
    case 'task':
      return titlesOf(part);
    case 'question':
      return [part.message, part.answer];
    case 'artifact':
      return part.title;
    case 'file':
      return part.name;
    default:
      return '';
  }
}

function* piecesOf(part: Part, role: Message['role'], reading: Reading): Iterable<string> {
  if (role === 'assistant' && (part.type === 'text' || part.type === 'reasoning'))
    return yield* markdownText(part.text, reading);
  yield part.type === 'text' ? withoutMentionIds(part.text) : leavesOf(fieldsOf(part));
  for (const message of (part.type === 'tool' && part.messages) || [])
    for (const nested of message.parts) yield `\n${textOf(nested, message.role, reading)}`;
}

/** What a reader would see of a part, with everything in it open. */
export function textOf(part: Part, role: Message['role'], reading: Reading): string {
  const text = texts.get(part) ?? [...piecesOf(part, role, reading)].join('');
  texts.set(part, text);
  return text;
}

/** As `textOf`, but the page gets its turns meanwhile. */
export async function readText(part: Part, role: Message['role'], reading: Reading): Promise<string> {
  let text = texts.get(part) ?? '';
  if (text) return text;
  for (const piece of piecesOf(part, role, reading)) {
    text += piece;
    if (performance.now() > sliceEnd) await (pause ??= nextSlice());
  }
  texts.set(part, text);
  return text;
}

async function nextSlice(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  pause = undefined;
  sliceEnd = performance.now() + SLICE_MS;
}
