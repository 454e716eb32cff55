import { createParser } from 'eventsource-parser';
import { Failure, ownError, sizeError } from '../core/errors.js';
import type { Watch } from '../core/registry/load-part.js';
import { pace } from './pace.js';

/** One unit of a response, not yet parsed. */
export interface RawFrame {
  data: string;
  /** The SSE event name and id. */
  event?: string;
  id?: string;
  /** The character before the colon, where the response is lines of `CODE:json`. */
  code?: string;
  /** `whole`: the body was not a stream, and this is all of it. `unterminated`: the body ended inside this event. */
  kind?: 'whole' | 'unterminated';
}

export type { Watch };

const CODED_LINE = /^[0-9a-k]:/;
const STREAM_START = /^([0-9a-k]|data|event|id|retry)?:/;
const KEPT_FOR_DIAGNOSIS = 512;

export function throwTooLarge(maxSize: number): never {
  throw new Failure(sizeError('event_too_large', maxSize));
}

function throwCutOff(): never {
  throw new Failure(ownError('cut_off'));
}

/** The body's chunks. Stopping early, or the signal, closes the connection even if a custom `fetch` ignores signals. */
export async function* readBytes(response: Response, signal: AbortSignal, watch?: Watch): AsyncGenerator<Uint8Array> {
  const reader = response.body?.getReader();
  if (!reader) return;
  const cancel = (): void => void reader.cancel().catch(() => undefined);
  signal.addEventListener('abort', cancel);
  try {
    while (!signal.aborted) {
      const reading = reader.read().catch(throwCutOff);
      const { done, value } = await (watch?.(reading) ?? reading);
      if (done) return;
      yield value;
      await pace(signal);
    }
  } finally {
    signal.removeEventListener('abort', cancel);
    cancel();
  }
}

export async function* readText(response: Response, signal: AbortSignal, watch?: Watch): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const bytes of readBytes(response, signal, watch)) yield decoder.decode(bytes, { stream: true });
  yield decoder.decode();
}

const codedFrame = (line: string): RawFrame => ({ code: line[0], data: line.slice(2).trimEnd() });

/** The frames in a message that came by itself, as on a socket. Servers that share code with HTTP keep its framing. */
export function framesOf(message: string): RawFrame[] {
  const text = message.trim();
  if (CODED_LINE.test(text)) return text.split(/[\r\n]+(?=[0-9a-k]:)/).map(codedFrame);
  if (!STREAM_START.test(text)) return [{ data: text }];
  const frames: RawFrame[] = [];
  createParser({ onEvent: ({ data, event }) => frames.push({ data, event }) }).feed(`${text}\n\n`);
  return frames;
}

/** Decodes chunks and gives every line an LF, so that an event that ends in CR is not held back until the next one. */
function createLineDecoder(): (bytes: Uint8Array) => string {
  const decoder = new TextDecoder();
  let afterCr = false;
  return (bytes) => {
    const chunk = decoder.decode(bytes, { stream: true });
    const text = afterCr && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    if (chunk) afterCr = chunk.endsWith('\r');
    return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  };
}

/**
 * Reads a response as server-sent events or coded lines, or whole if it is something else.
 * The body decides, because servers label streams as `text/plain` and `text/html` too.
 */
export async function* readFrames(
  response: Response,
  signal: AbortSignal,
  maxSize: number,
  watch?: Watch,
): AsyncGenerator<RawFrame> {
  const frames: RawFrame[] = [];
  let isTooLarge = false;
  let start = '';
  const add = (frame: RawFrame): void => {
    isTooLarge ||= frame.data.length > maxSize;
    if (!isTooLarge) frames.push(frame);
  };
  const parser = createParser({
    maxBufferSize: maxSize + 'data: '.length,
    onEvent: ({ data, event, id }) => add(id ? { data, event, id } : { data, event }),
    onError: ({ type, line = '' }) => {
      isTooLarge ||= type === 'max-buffer-size-exceeded';
      // To an SSE parser, a coded line is a field that it does not know.
      if (CODED_LINE.test(start) && CODED_LINE.test(line)) add(codedFrame(line));
    },
  });
  let tail = '';
  let whole: string | undefined;
  let isStream = false;

  const decode = createLineDecoder();
  for await (const bytes of readBytes(response, signal, watch)) {
    const text = decode(bytes);
    if (!start && /^\s*[{[]/.test(text)) whole = '';
    if (start.length < KEPT_FOR_DIAGNOSIS) start = (start + text).trimStart().slice(0, KEPT_FOR_DIAGNOSIS);
    if (whole !== undefined) {
      if ((whole += text).length > maxSize) throwTooLarge(maxSize);
      continue;
    }
    parser.feed(text);
    tail = text.endsWith('\n\n') ? '' : (tail + text).slice(-KEPT_FOR_DIAGNOSIS);
    isStream ||= frames.length > 0;
    for (const frame of frames.splice(0)) yield frame;
    if (isTooLarge) throwTooLarge(maxSize);
    if (!isStream && start.startsWith('<')) break;
  }

  const beginsLikeStream = STREAM_START.test(start) || ['data', 'event'].some((field) => field.startsWith(start));
  if (!isStream && !beginsLikeStream) return yield { data: whole?.trimStart() ?? start, kind: 'whole' };
  parser.feed('\n\n');
  if (isTooLarge) throwTooLarge(maxSize);
  // Before its data, an event that is cut leaves nothing but the start of a line.
  const wasInsideEvent = /(^|\n)[de]/.test(tail.split('\n\n').at(-1) ?? '');
  if (frames.length || wasInsideEvent) yield { data: '', ...frames[0], kind: 'unterminated' };
}
