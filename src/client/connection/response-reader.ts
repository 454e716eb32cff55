import { Failure, ownError, type Params } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { asRecord, isRecord, type JsonObject, parseJson } from '../../core/json/json.js';
import { peek } from '../../core/registry/loadable.js';
import { registered } from '../../core/registry/registry.js';
import type { AgentRequest } from '../../core/request.js';
import type { AgentStore } from '../../core/store/store.js';
import { taps } from '../../core/store/tap.js';
import type { Frame } from '../../protocols/duplex.js';
import type { Decoder, FrameDecoder, RequestProtocol } from '../../protocols/protocol.js';
import { errorMessageIn, failureIn } from '../../protocols/shared/reading.js';
import { type BuiltInProtocolName, SIGNATURES } from '../../protocols/signatures.js';
import type { RawFrame } from '../../transports/frames.js';
import { ResponseSize } from './response-size.js';

const EXCERPT_LENGTH = 80;

/** Gateways and frameworks report an error in this way, whatever the protocol. */
const isError = ({ type, object, error }: JsonObject): boolean =>
  type === 'error' || object === 'error' || (type === undefined && Boolean(error));

function excerptOf(text: string): Params {
  const line = text
    .trim()
    .slice(0, EXCERPT_LENGTH * 4)
    .replace(/\s+/g, ' ');
  return { excerpt: line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH)}…` : line };
}

/** The name of the protocol that a frame belongs to, if that shows without loading one. */
function protocolOf(frame: JsonObject): string | undefined {
  return [...registered('protocols')].find(([name, loadable]) => {
    const protocol = peek(loadable);
    return protocol ? protocol.recognises?.(frame) : SIGNATURES[name as BuiltInProtocolName]?.(frame);
  })?.[0];
}

/** Throws a `Failure` for a frame that is nested too deeply, or that the end of the body cut short. */
export function parseFrame({ data: text, event, id, code, kind }: RawFrame, maxDepth: number): Frame {
  const value = parseJson(text, maxDepth);
  if (value === undefined && kind === 'unterminated') throw new Failure(ownError('cut_off'));
  return { data: code && value !== undefined ? { code, value } : value, text, event, id };
}

/** Turns the frames of one response into events. Whatever is wrong with it gives a `run-end` or throws a `Failure`. */
export class ResponseReader {
  readonly decoder: Decoder | FrameDecoder;
  /** Whether the response may end here. */
  isFinished = false;
  #isRecognised = false;
  readonly #size: ResponseSize;

  constructor(
    private readonly protocol: RequestProtocol,
    request: AgentRequest,
    private readonly store: AgentStore,
    /** The response to a decision need be no more than an acknowledgement. */
    private readonly mayBeEmpty = false,
  ) {
    this.decoder = protocol.createDecoder(request, store.limits);
    this.#size = new ResponseSize(store.limits.replySize);
  }

  decode(frame: RawFrame): AgentEvent[] {
    this.#size.addFrame(frame);
    let events: AgentEvent[] = [];
    try {
      events = frame.kind === 'whole' ? this.#decodeWhole(frame.data) : this.#decodeFrame(frame);
    } finally {
      for (const tap of taps.get(this.store) ?? []) tap.frame(frame, events);
    }
    for (const event of events) {
      if (event.type === 'run-end' || event.type === 'run-start') this.isFinished = event.type === 'run-end';
      this.#size.addEvent(event);
    }
    this.isFinished ||= frame.kind === 'whole';
    return events;
  }

  /** The connection closed between frames. */
  close(): AgentEvent[] {
    if (this.isFinished) return [];
    const closing = this.decoder.close?.() ?? [];
    if (closing.some(({ type }) => type === 'run-end')) return closing;
    throw new Failure(ownError('cut_off'));
  }

  #decodeFrame(raw: RawFrame): AgentEvent[] {
    const { decoder } = this;
    if (raw.data.trim() === '[DONE]') return decoder.done?.() ?? [];
    const frame = parseFrame(raw, this.store.limits.jsonDepth);
    const { data, text, event = 'message' } = frame;
    const object = event !== 'error' && isRecord(data) ? data : undefined;
    if (object) this.#checkProtocol(object);
    const events = 'decodeFrame' in decoder ? decoder.decodeFrame(frame) : object ? decoder.decode(object) : [];
    if (events.length) return events;

    if (event === 'error' || (object && isError(object)))
      return [failureIn(isRecord(data) ? data : { message: data ?? text })];
    // An empty event, or one with a name that the protocol lacks, is a server's way to keep the connection open.
    const isBroken =
      data === undefined && text.trim() && (event === 'message' || this.protocol.recognises?.({ type: event }));
    return isBroken ? [{ type: 'run-end', status: 'failed', error: ownError('bad_frame', excerptOf(text)) }] : [];
  }

  #decodeWhole(text: string): AgentEvent[] {
    if (text.startsWith('<')) throw new Failure(ownError('html_reply'));
    const body = asRecord(parseJson(text, this.store.limits.jsonDepth));
    const events = this.decoder.decodeWhole?.(body);
    if (events) return events;
    if (isError(body)) throw new Failure(failureIn(body).error ?? ownError('agent'));
    if (this.mayBeEmpty) return [];
    // All that came is the code of a first line of AI SDK 4.
    if (/^[\da-k]$/.test(text)) throw new Failure(ownError('cut_off'));
    this.#checkProtocol(body);
    throw new Failure(ownError('not_a_stream', excerptOf(errorMessageIn(body) ?? text)));
  }

  #checkProtocol(frame: JsonObject): void {
    this.#isRecognised ||= this.protocol.recognises?.(frame) ?? true;
    const other = this.#isRecognised ? undefined : protocolOf(frame);
    if (other) throw new Failure(ownError('wrong_protocol', { protocol: other }));
  }
}
