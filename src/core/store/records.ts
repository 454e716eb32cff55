import type { EventOf } from '../events.js';
import { defined } from '../json/json.js';
import { shareLater } from '../json/json-patch.js';
import type { DataPart, Marker, Message, Part, TextPart } from '../transcript.js';

// Symbols, so that none reaches a transcript or a request.
const KEY = Symbol.for('agent-ui-elements.key');
const ENDED = Symbol.for('agent-ui-elements.ended');
const GROWTH = Symbol.for('agent-ui-elements.growth');

/** An open text as the first `count` of the deltas that made it. Any read of the joined text would copy all of it. */
export interface Growth {
  deltas: string[];
  count: number;
  text: string;
}

/** The store's slot for one part. The part is immutable; each change puts a new one here. */
export interface Entry<P extends Part | Marker = Part | Marker> {
  readonly key: string;
  owner: MessageRecord;
  part: P;
  hidden?: boolean;
  /** A text or an artifact that may still grow. */
  open?: boolean;
  growth?: Growth;
  /** Input as it arrived so far, or text held back because it may be a `<think>` tag. */
  draft?: string;
  /** How much of `draft` the part shows. */
  shown?: number;
  plainInput?: boolean;
  /** The server has given this call its outcome, or this task its end. */
  closed?: boolean;
  /** A task whose status follows from its steps, or an artifact that has no content of its own yet. */
  derived?: boolean;
  /** A task that the user asked for again, and that the agent has not reported on since. */
  retried?: boolean;
  /** A further announcement with this call's id, until its input shows whether it is the same call. */
  repeat?: Omit<EventOf<'tool-start' | 'tool-input'>, 'type'>;
  /** The one before it with the same id. */
  namesake?: Entry<P>;
  /** An approval for which the reply stays open. */
  pauses?: boolean;
  /** The part as it was before an answer, in case that cannot be sent. */
  unanswered?: P;
  /** A call or task as it was stored, where it was canceled only because its page went away. */
  uncut?: P;
  /** Where a text part stands with a leading `<think>` block: not yet known, or inside it. */
  think?: 'undecided' | Entry;
  /** `part` as readers get it, while that is current. */
  view?: P;
}

/** The store's slot for one message. */
export interface MessageRecord {
  readonly key: string;
  index: number;
  head: Omit<Message, 'parts' | 'hidden'>;
  entries: Entry[];
  /** Its id was made up here, so the server may still name it. */
  unnamed?: boolean;
  /** It was being written when its page went away. */
  wasCut?: boolean;
  /** The message as readers get it, while that is current. */
  view?: Message;
}

/** The store's own key for a message or part that came from it. It is stable, and unlike an id never repeats. */
export function keyOf(item: Message | Part): string | undefined {
  return (item as { [KEY]?: string })[KEY];
}

/** Whether the store knows that this text part will not grow. */
export function hasEnded(part: Part): boolean {
  return ENDED in part;
}

export function growthOf(part: Part): Growth | undefined {
  return (part as { [GROWTH]?: Growth })[GROWTH];
}

/** Whether there is more than white space in it. */
export function hasWords(part: TextPart): boolean {
  const { deltas = [part.text], count = 1 } = growthOf(part) ?? {};
  return deltas.some((delta, index) => index < count && /\S/.test(delta));
}

function stamp<T extends object>(item: T, key: string, ended?: boolean, growth?: Growth): T {
  if (ended) Object.defineProperty(item, ENDED, { value: true });
  if (growth) Object.defineProperty(item, GROWTH, { value: growth });
  return Object.defineProperty(item, KEY, { value: key });
}

export function isText({ part }: Entry): boolean {
  return part.type === 'text' || part.type === 'reasoning';
}

/** Patches may go on changing a data part in place, so its value is fixed only for a reader who asks for it. */
function copyOf<P extends Part | Marker>(part: P): P {
  if (part.type !== 'data' || !part.data) return defined(part);
  return Object.defineProperty(defined(part), 'data', { get: shareLater(part.data) });
}

export function viewOfPart<P extends Part | Marker>(entry: Entry<P>): P {
  return (entry.view ??= stamp(copyOf(entry.part), entry.key, isText(entry) && !entry.open, entry.growth));
}

/** A text part holds its place from its start, but is no part until it has content. */
function isPlaceholder({ part }: Entry): boolean {
  return (part.type === 'text' || part.type === 'reasoning') && !part.text && !part.wire;
}

export function viewOfMessage(record: MessageRecord): Message {
  if (record.view) return record.view;
  const message: Message = { ...defined(record.head), parts: [] };
  for (const entry of record.entries) {
    if (entry.hidden) {
      (message.hidden ??= []).push({ index: message.parts.length, part: entry.part as Marker | DataPart });
    } else if (!isPlaceholder(entry)) {
      message.parts.push(viewOfPart(entry) as Part);
    }
  }
  return (record.view = stamp(message, record.key));
}
