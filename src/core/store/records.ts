import type { EventOf } from '../events.js';
import { withoutUndefined } from '../json/json.js';
import { shareLater } from '../json/drafts.js';
import type {
  ArtifactPart,
  DataPart,
  FilePart,
  Marker,
  Message,
  Part,
  QuestionPart,
  SourcePart,
  TaskPart,
  TextPart,
  ToolPart,
} from '../transcript.js';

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
export interface Slot<P extends Part | Marker> {
  readonly key: string;
  owner: MessageRecord;
  part: P;
  hidden?: boolean;
  /** `part` as readers get it, until it changes. */
  view?: P;
}

export interface TextEntry extends Slot<TextPart> {
  /** It may still grow. */
  open?: boolean;
  growth?: Growth;
  /** Text that is held back because it may be the start of a `<think>` tag. */
  held?: string;
  /** Whether it starts with a `<think>` block is not known yet, or this is the reasoning of the block that is open. */
  think?: 'undecided' | TextEntry;
  /** Set while a lone `</think>` would turn the text so far into reasoning. `end` is the last few characters. */
  unopened?: { end: string; startedAt: number };
}

/** A call or a question, either of which can wait for the user. */
export interface RequestEntry<P extends ToolPart | QuestionPart = ToolPart | QuestionPart> extends Slot<P> {
  /** The response stays open until it is answered. */
  pauses?: boolean;
  /** The part as it was before its answer, in case that cannot be sent. */
  unanswered?: P;
}

/** A call or a task, whose work has an outcome. */
interface WorkEntry<P extends ToolPart | TaskPart> extends Slot<P> {
  /** The server has given its outcome. */
  closed?: boolean;
  /** The part as it was stored, if it was canceled only because the page unloaded. */
  beforeUnload?: P;
}

export interface CallEntry extends RequestEntry<ToolPart>, WorkEntry<ToolPart> {
  /** The input that has arrived so far, and how much of it the part shows. */
  draft?: string;
  shown?: number;
  plainInput?: boolean;
  /** A further announcement with this call's id, until its input shows whether it is the same call. */
  repeat?: Omit<EventOf<'tool-start' | 'tool-input'>, 'type'>;
  /** The call before it that has the same id. */
  previous?: CallEntry;
  /** The messages of its subagent. */
  records?: MessageRecord[];
}

export interface TaskEntry extends WorkEntry<TaskPart> {
  /** Its status follows from its steps. */
  derived?: boolean;
  /** The user asked for it again, and the agent has not reported on it since. */
  retried?: boolean;
}

export interface ArtifactEntry extends Slot<ArtifactPart> {
  /** It may still grow. */
  open?: boolean;
  /** It was announced, and has no content of its own yet. */
  isEmpty?: boolean;
}

/** The slot for each type of part, with what the reducers keep beside that type. */
export interface Entries {
  text: TextEntry;
  reasoning: TextEntry;
  tool: CallEntry;
  question: RequestEntry<QuestionPart>;
  task: TaskEntry;
  artifact: ArtifactEntry;
  data: Slot<DataPart>;
  source: Slot<SourcePart>;
  file: Slot<FilePart>;
  marker: Slot<Marker>;
}

/** The slot for a part of any type. `is` narrows it. */
export type Entry = Slot<Part | Marker>;

/** The store's slot for one message. */
export interface MessageRecord {
  readonly key: string;
  /** Its place among the lead agent's messages, or among those of its subagent. */
  index: number;
  /** The call whose subagent wrote it. */
  parent?: CallEntry;
  head: Omit<Message, 'parts' | 'hidden'>;
  entries: Entry[];
  /** Its id was made up here, so the server may still name it. */
  unnamed?: boolean;
  /** It was being written when the page unloaded. */
  wasCut?: boolean;
  /** The message as readers get it, until it changes. */
  view?: Message;
}

let keyCount = 0;

/** A number that is higher than that in any key so far. */
export const nextKey = (): number => ++keyCount;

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

export function is<T extends keyof Entries>(entry: Entry | undefined, type: T): entry is Entry & Entries[T] {
  return entry?.part.type === type;
}

export const isText = (entry: Entry): entry is TextEntry => is(entry, 'text') || is(entry, 'reasoning');
export const isCall = (entry: Entry): entry is CallEntry => is(entry, 'tool');

/** Whether an entry is the model's own output, as opposed to something reported beside it. */
export const isModelOutput = (entry: Entry): boolean => isText(entry) || isCall(entry);

/** These records, each followed by those of its subagents, to any depth. */
export function recordsIn(records: MessageRecord[] = []): MessageRecord[] {
  return records.flatMap((record) => [
    record,
    ...record.entries.flatMap((entry) => recordsIn((entry as CallEntry).records)),
  ]);
}

/** The entries of these records and of their subagents. */
export const entriesIn = (records?: MessageRecord[]): Entry[] => recordsIn(records).flatMap(({ entries }) => entries);

/** Patches may go on changing a data part in place, so its value is fixed only for a reader who asks for it. */
function copyOf<P extends Part | Marker>({ part, records }: Slot<P> & Pick<CallEntry, 'records'>): P {
  if (records) return withoutUndefined({ ...part, messages: records.map(viewOfMessage) });
  if (part.type !== 'data' || !part.data) return withoutUndefined(part);
  return Object.defineProperty(withoutUndefined(part), 'data', { get: shareLater(part.data) });
}

export function viewOfPart<P extends Part | Marker>(entry: Slot<P>): P {
  if (entry.view) return entry.view;
  const text = isText(entry) ? entry : undefined;
  return (entry.view = stamp(copyOf(entry), entry.key, text && !text.open, text?.growth));
}

/** A text part holds its place from its start, but is no part until it has content. */
function isPlaceholder(entry: Entry): boolean {
  return isText(entry) && !entry.part.text && !entry.part.wire;
}

export function viewOfMessage(record: MessageRecord): Message {
  if (record.view) return record.view;
  const message: Message = { ...withoutUndefined(record.head), parts: [] };
  for (const entry of record.entries) {
    if (entry.hidden) {
      (message.hidden ??= []).push({ index: message.parts.length, part: entry.part as Marker | DataPart });
    } else if (!isPlaceholder(entry)) {
      message.parts.push(viewOfPart(entry) as Part);
    }
  }
  return (record.view = stamp(message, record.key));
}
