import { createParser } from 'eventsource-parser';
import { Failure, ownError } from '../core/errors.js';

/** One unit of a reply, not yet parsed. */
export interface Frame {
  data: string;
  /** The SSE event name. */
  event?: string;
  /** `whole`: the body was not a stream, and this is all of it. `unterminated`: the body ended inside this event. */
  kind?: 'whole' | 'unterminated';
}

const KEPT_FOR_DIAGNOSIS = 512;

function refuseSize(maxSize: number): never {
  throw new Failure(ownError('event_too_large', { megabytes: Number((maxSize / 2 ** 20).toPrecision(3)) }));
}

/** The body as text. Stopping early, or the signal, closes the connection even if a custom `fetch` ignores signals. */
export async function* readText(response: Response, signal: AbortSignal): AsyncGenerator<string> {
  const reader = response.body?.getReader();
  if (!reader) return;
  const decoder = new TextDecoder();
  const cancel = (): void => void reader.cancel().catch(() => undefined);
  signal.addEventListener('abort', cancel);
  try {
    while (!signal.aborted) {
      const { done, value } = await reader.read().catch(() => {
        throw new Failure(ownError('cut_off'));
      });
      yield decoder.decode(value, { stream: !done });
      if (done) return;
    }
  } finally {
    signal.removeEventListener('abort', cancel);
    cancel();
  }
}

/** Gives every line an LF, so that an event that ends in CR is not held back until the next chunk. */
async function* withUnixLineEnds(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let afterCr = false;
  for await (const chunk of chunks) {
    if (!chunk) continue;
    yield (afterCr && chunk.startsWith('\n') ? chunk.slice(1) : chunk).replace(/\r\n?/g, '\n');
    afterCr = chunk.endsWith('\r');
  }
}

/**
 * Reads a reply as server-sent events, or whole if it is something else.
 * The body decides, because servers label streams as `text/plain` and `text/html` too.
 */
export async function* readFrames(response: Response, signal: AbortSignal, maxSize: number): AsyncGenerator<Frame> {
  const frames: Frame[] = [];
  let isTooLarge = false;
  const parser = createParser({
    maxBufferSize: maxSize + 'data: '.length,
    onEvent: ({ data, event }) => {
      isTooLarge ||= data.length > maxSize;
      if (!isTooLarge) frames.push({ data, event });
    },
    onError: ({ type }) => (isTooLarge ||= type === 'max-buffer-size-exceeded'),
  });
  let start = '';
  let tail = '';
  let whole: string | undefined;
  let isStream = false;

  for await (const text of withUnixLineEnds(readText(response, signal))) {
    if (!start && /^\s*[{[]/.test(text)) whole = '';
    if (start.length < KEPT_FOR_DIAGNOSIS) start = (start + text).trimStart().slice(0, KEPT_FOR_DIAGNOSIS);
    if (whole !== undefined) {
      if ((whole += text).length > maxSize) refuseSize(maxSize);
      continue;
    }
    parser.feed(text);
    tail = (tail + text.slice(-KEPT_FOR_DIAGNOSIS)).slice(-KEPT_FOR_DIAGNOSIS);
    isStream ||= frames.length > 0;
    yield* frames.splice(0);
    if (isTooLarge) refuseSize(maxSize);
    if (!isStream && start.startsWith('<')) break;
  }

  const beginsLikeStream =
    /^(:|(data|event|id|retry):)/.test(start) || ['data', 'event'].some((field) => field.startsWith(start));
  if (!isStream && !beginsLikeStream) return yield { data: whole?.trimStart() ?? start, kind: 'whole' };
  parser.feed('\n\n');
  if (isTooLarge) refuseSize(maxSize);
  // Before its data, an event that is cut leaves nothing but the start of a line.
  const wasInsideEvent = /(^|\n)[de]/.test(tail.split('\n\n').at(-1) ?? '');
  if (frames.length || wasInsideEvent) yield { data: '', ...frames[0], kind: 'unterminated' };
}
