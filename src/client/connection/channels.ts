import { describeThrown, Failure, ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import type { JsonObject } from '../../core/json/json.js';
import type { AgentStore } from '../../core/store/store.js';
import type { Protocol } from '../../protocols/protocol.js';
import { type Frame, framesOf, readBytes, readFrames, type Watch } from '../../transports/frames.js';
import { request } from '../../transports/http.js';
import { pace } from '../../transports/pace.js';
import { isSocketUrl, type SocketLine } from '../../transports/socket.js';
import { fail, loadExtra } from '../extras.js';
import { readHttpError } from './http-error.js';
import { type ClientOptions, keywordIn, type Transport, valueOf } from '../options.js';
import type { ReplyReader } from './read-reply.js';
import { ResumingReply } from '../resume/resume.js';
import { watched } from './stall-watch.js';

export interface ChannelContext {
  options: ClientOptions;
  store: AgentStore;
  socket: SocketLine;
  protocol: Protocol;
  signal: AbortSignal;
  watch: Watch;
  onFirstFrame(frame: Frame): void;
}

export interface Letter {
  body: JsonObject;
  /** `answer` is one approval's, where that is a request of its own. `follow-up` carries answers or results. */
  kind: 'request' | 'follow-up' | 'answer';
  createReader(): ReplyReader;
  /** To be given as soon as it is certain that the server has the letter. */
  receipt?: AgentEvent;
}

/** Sends a letter by the way that the settings choose, and gives the events of the reply. */
export function send(letter: Letter, context: ChannelContext): AsyncGenerator<AgentEvent> {
  const { src = '', transport } = context.options;
  if (transport) return readMessages(letter, hostFrames(transport, letter, context), context.signal);
  return (isSocketUrl(src) ? overSocket : overHttp)(letter, context);
}

async function* hostFrames(transport: Transport, { body }: Letter, context: ChannelContext): AsyncGenerator<Frame> {
  let code: 'network' | 'cut_off' = 'network';
  try {
    for await (const event of watched(transport(body, context.signal), context.watch)) {
      code = 'cut_off';
      await pace(context.signal);
      yield* typeof event === 'string' ? framesOf(event) : [{ data: JSON.stringify(event) }];
    }
  } catch (thrown) {
    throw thrown instanceof Failure ? thrown : new Failure(ownError(code, { detail: describeThrown(thrown) }));
  }
}

async function* overSocket(letter: Letter, context: ChannelContext): AsyncGenerator<AgentEvent> {
  const { socket, options, store, signal, watch } = context;
  const { body, kind } = letter;
  if (kind === 'answer' && socket.interject(body)) return;
  const { src: url = '', WebSocket } = options;
  const fields = { url, body, WebSocket, continues: kind !== 'request', limits: store.limits };
  yield* readMessages(letter, socket.ask(fields, signal, watch), signal);
}

/** Reads a connection that may stay open for ever, so the finishing event ends the reply. */
async function* readMessages(
  { createReader, receipt }: Letter,
  frames: AsyncIterable<Frame>,
  signal: AbortSignal,
): AsyncGenerator<AgentEvent> {
  const reader = createReader();
  let isEmpty = true;
  for await (const frame of frames) {
    if (isEmpty && receipt) yield receipt;
    isEmpty = false;
    yield* reader.decode(frame);
    if (reader.isFinished) return;
    if (reader.decoder.isIdle?.()) yield { type: 'run-end', status: 'completed' };
    await pace(signal);
  }
  if (!isEmpty || !receipt) yield* reader.close();
}

async function open(context: ChannelContext, url: string, body?: JsonObject, lastEventId?: string): Promise<Response> {
  const { options, protocol, signal, watch } = context;
  const { fetch } = options;
  const credentials = keywordIn(options.credentials) as RequestCredentials;
  const { accept: Accept = 'text/event-stream' } = protocol;
  const defaults = { Accept, ...protocol.headers, ...(lastEventId && { 'Last-Event-ID': lastEventId }) };
  const headers = await valueOf(options.headers);
  const fields = { url, body, defaults, headers, credentials: credentials || undefined, fetch: fetch ?? undefined };
  const response = await watch(request(fields, signal));
  if (!response.ok) throw new Failure(await readHttpError(response, signal, watch));
  return response;
}

async function* overHttp(
  { kind, body, receipt, createReader }: Letter,
  context: ChannelContext,
): AsyncGenerator<AgentEvent> {
  const { src = '', confirmSrc, baseURI } = context.options;
  const url = kind === 'answer' ? new URL(confirmSrc || 'confirm', new URL(src, baseURI)).href : src;
  const response = await open(context, url, body);
  // Anything but a stream may yet turn out to be a login page.
  if (receipt && /event-stream/i.test(response.headers.get('content-type') ?? '')) yield receipt;
  yield* replyFrom(url, createReader, context).read(framesIn(response, context));
}

/** The events of a reply to a request that an earlier page made, where the server still has it. */
export async function* rejoin(
  createReader: () => ReplyReader,
  first: Frame | undefined,
  context: ChannelContext,
): AsyncGenerator<AgentEvent> {
  const { src = '', transport } = context.options;
  if (!transport && !isSocketUrl(src)) yield* replyFrom(src, createReader, context).reread(first);
}

function replyFrom(url: string, createReader: () => ReplyReader, context: ChannelContext): ResumingReply {
  const { options, store, signal, onFirstFrame } = context;
  const { resume, baseURI } = options;
  return new ResumingReply({
    signal,
    createReader,
    onFirstFrame,
    locate: ({ decoder }, lastEventId) => {
      if (/^(off|false)$/.test(keywordIn(resume)) || !URL.canParse(url, baseURI)) return undefined;
      return decoder.resumeUrl?.(new URL(url, baseURI))?.href ?? (lastEventId && url);
    },
    open: async (place, lastEventId) => framesIn(await open(context, place, undefined, lastEventId), context),
    onReconnecting: (isOn) =>
      signal.aborted || store.apply({ type: 'run-delay', delay: isOn ? { reason: 'reconnecting' } : undefined }),
  });
}

async function* framesIn(response: Response, { store, signal, watch }: ChannelContext): AsyncGenerator<Frame> {
  const { eventSize } = store.limits;
  if (!/event\+proto/i.test(response.headers.get('content-type') ?? '')) {
    return yield* readFrames(response, signal, eventSize, watch);
  }
  const decode = await loadExtra('protobuf');
  for await (const event of decode(readBytes(response, signal, watch), eventSize, fail))
    yield { data: JSON.stringify(event) };
}
