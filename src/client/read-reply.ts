import { type ErrorCode, Failure, ownError, type Params } from '../core/errors.js';
import type { AgentEvent, RunEnd } from '../core/events.js';
import { asRecord, isRecord, type JsonObject, parseJson } from '../core/json.js';
import type { Limits } from '../core/limits.js';
import { protocolOf } from '../protocols/index.js';
import type { Decoder, Protocol } from '../protocols/protocol.js';
import { errorMessageIn, failureIn } from '../protocols/shared/reading.js';
import type { Frame } from '../transports/frames.js';

const EXCERPT_LENGTH = 80;

const failure = (code: ErrorCode, params?: Params): RunEnd => ({
  type: 'run-end',
  status: 'failed',
  error: ownError(code, params),
});

/** Gateways and frameworks report an error in this way, whatever the protocol. */
const isError = ({ type, error }: JsonObject): boolean => type === 'error' || (type === undefined && Boolean(error));

function excerptOf(text: string): Params {
  const line = text
    .trim()
    .slice(0, EXCERPT_LENGTH * 4)
    .replace(/\s+/g, ' ');
  return { excerpt: line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH)}…` : line };
}

/** Turns the frames of one reply into events, and whatever is wrong with it into a `run-end` that names the cause. */
export class ReplyReader {
  #isRecognised = false;

  constructor(
    private readonly protocol: Protocol,
    private readonly decoder: Decoder,
    private readonly limits: Limits,
    /** The reply to an answer need be no more than an acknowledgement. */
    private readonly mayBeEmpty = false,
  ) {}

  async *read(frames: AsyncIterable<Frame>): AsyncGenerator<AgentEvent> {
    let isFinished = false;
    try {
      for await (const frame of frames) {
        for (const event of this.#decode(frame, isFinished)) {
          if (event.type === 'run-end' || event.type === 'run-start') isFinished = event.type === 'run-end';
          yield event;
        }
        if (frame.kind === 'whole') return;
      }
    } catch (thrown) {
      // After the finishing event it does not matter how the connection ends.
      if (isFinished && thrown instanceof Failure && thrown.error.code === 'cut_off') return;
      throw thrown;
    }
    if (isFinished) return;
    const closing = this.decoder.close?.() ?? [];
    yield* closing.some(({ type }) => type === 'run-end') ? closing : [...closing, failure('cut_off')];
  }

  #decode({ data, event = 'message', code, kind }: Frame, isFinished: boolean): AgentEvent[] {
    if (kind === 'whole') return this.#decodeWhole(data);
    if (data.trim() === '[DONE]') return this.decoder.done?.() ?? [];
    const value = parseJson(data, this.limits.jsonDepth);
    if (value === undefined && kind === 'unterminated') return isFinished ? [] : [failure('cut_off')];
    if (event === 'error') return [failureIn(isRecord(value) ? value : { message: value ?? data })];
    // An empty event, or one with a name of its own, is a server's way to keep the connection open.
    if (value === undefined) return data.trim() && event === 'message' ? [failure('bad_frame', excerptOf(data))] : [];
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
    this.#checkProtocol(body);
    throw new Failure(ownError('not_a_stream', excerptOf(errorMessageIn(body) ?? text)));
  }

  #checkProtocol(frame: JsonObject): void {
    this.#isRecognised ||= this.protocol.recognises(frame);
    const other = this.#isRecognised ? undefined : protocolOf(frame);
    if (other) throw new Failure(ownError('wrong_protocol', { protocol: other }));
  }
}
