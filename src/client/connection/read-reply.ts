import { Failure, ownError, type Params, sizeError } from '../../core/errors.js';
import type { AgentEvent, RunEnd } from '../../core/events.js';
import { asRecord, isRecord, type JsonObject, parseJson } from '../../core/json/json.js';
import type { Limits } from '../../core/limits.js';
import { protocolOf } from '../../protocols/index.js';
import type { Decoder, Protocol } from '../../protocols/protocol.js';
import { errorMessageIn, failureIn } from '../../protocols/shared/reading.js';
import type { Frame } from '../../transports/frames.js';
import type { Tap } from '../../core/tap.js';

const EXCERPT_LENGTH = 80;
/** However short an event is, it takes work to read and room to keep. */
const MIN_EVENT_SIZE = 128;
/** What each message, call or other part that a reply adds counts as. */
const PART_SIZE = 1024;

const addsPart = (event: AgentEvent): boolean =>
  event.type === 'data' ? !event.id : /-start$|^(source|file)$/.test(event.type);

const brokenFrame = (data: string): RunEnd => ({
  type: 'run-end',
  status: 'failed',
  error: ownError('bad_frame', excerptOf(data)),
});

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

/** Turns the frames of one reply into events. Whatever is wrong with it gives a `run-end` or throws a `Failure`. */
export class ReplyReader {
  /** Whether the reply may end here. */
  isFinished = false;
  #isRecognised = false;
  #size = 0;

  constructor(
    private readonly protocol: Protocol,
    readonly decoder: Decoder,
    private readonly limits: Limits,
    /** The reply to an answer need be no more than an acknowledgement. */
    private readonly mayBeEmpty = false,
    private readonly getTaps?: () => Iterable<Tap> | undefined,
  ) {}

  decode(frame: Frame): AgentEvent[] {
    const { replySize } = this.limits;
    this.#size += Math.max(frame.data.length + (frame.id?.length ?? 0), MIN_EVENT_SIZE);
    if (this.#size > replySize) throw new Failure(sizeError('reply_too_large', replySize));
    let events: AgentEvent[] = [];
    try {
      events = this.#decode(frame);
    } finally {
      for (const tap of this.getTaps?.() ?? []) tap.frame(frame, events);
    }
    for (const { type } of events) if (type === 'run-end' || type === 'run-start') this.isFinished = type === 'run-end';
    this.#size += PART_SIZE * events.filter(addsPart).length;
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

  #decode({ data, event = 'message', code, kind }: Frame): AgentEvent[] {
    if (kind === 'whole') return this.#decodeWhole(data);
    if (data.trim() === '[DONE]') return this.decoder.done?.() ?? [];
    const value = parseJson(data, this.limits.jsonDepth);
    if (value === undefined && kind === 'unterminated') throw new Failure(ownError('cut_off'));
    if (event === 'error') return [failureIn(isRecord(value) ? value : { message: value ?? data })];
    if (value === undefined) {
      // An empty event, or one with a name that the protocol lacks, is a server's way to keep the connection open.
      const isOurs = event === 'message' || this.protocol.recognises?.({ type: event });
      return data.trim() && isOurs ? [brokenFrame(data)] : [];
    }
    const frame = code ? { code, value } : value;
    if (!isRecord(frame)) return [];
    this.#checkProtocol(frame);
    const events = this.decoder.decode(frame);
    return !events.length && isError(frame) ? [failureIn(frame)] : events;
  }

  #decodeWhole(text: string): AgentEvent[] {
    if (text.startsWith('<')) throw new Failure(ownError('html_reply'));
    const body = asRecord(parseJson(text, this.limits.jsonDepth));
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
