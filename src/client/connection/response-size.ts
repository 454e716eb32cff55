import { Failure, sizeError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import type { RawFrame } from '../../transports/frames.js';

/** However short an event is, it takes work to read and room to keep. */
const MIN_EVENT_SIZE = 128;
/** What each message, call or other part that a response adds counts as. */
const PART_SIZE = 1024;

/** Holds one response to the limit `replySize`. */
export class ResponseSize {
  #size = 0;

  constructor(private readonly limit: number) {}

  /** Throws a `Failure` once the limit is passed. */
  addFrame({ data, id = '' }: RawFrame): void {
    this.#size += Math.max(data.length + id.length, MIN_EVENT_SIZE);
    if (this.#size > this.limit) throw new Failure(sizeError('reply_too_large', this.limit));
  }

  addEvent(event: AgentEvent): void {
    if (event.type === 'data' ? !event.id : /-start$|^(source|file)$/.test(event.type)) this.#size += PART_SIZE;
  }
}
