import type { AgentError } from '../errors.js';
import type { CallAddress } from '../events.js';
import { newId } from '../ids.js';
import type { Json } from '../json/json.js';
import type { Run } from './life-cycle.js';
import type { Limits } from '../limits.js';
import { type Entry, isText, type MessageRecord, viewOfMessage, viewOfPart } from './records.js';
import type { ToolParts } from '../tool-parts.js';
import {
  allParts,
  type ArtifactPart,
  type Branch,
  type DataPart,
  isSamePlace,
  type Marker,
  type Message,
  type Part,
  requestOf,
  type Usage,
  type Wired,
  type TextPart,
} from '../transcript.js';

export type PartOf<T extends Part['type'], P = Part> = P extends { type: infer U } ? (T extends U ? P : never) : never;

let keyCount = 0;

/** The name under which the latest part of a kind with an id is found. */
function addressOf(part: Part | Marker): string | undefined {
  if (!('id' in part)) return undefined;
  return part.type === 'data' ? `data:${JSON.stringify([part.name, part.id])}` : `${part.type}:${part.id}`;
}

export function mergeWire(target: Wired, update: Wired): Wired {
  return { wire: update.wire ? { ...target.wire, ...update.wire } : target.wire };
}

/** The normalised state behind a store. Reducers change it; nobody else sees it. */
export class Conversation {
  id = newId();
  title?: string;
  state: Json = {};
  model?: string;
  usage?: Usage;
  toolParts?: ToolParts;
  /** Fields of a restored transcript that this release does not know, kept for the one that does. */
  unknown?: object;
  error?: AgentError;
  /** Why a patch of the live run was refused. */
  refusedPatch?: AgentError;
  /** The size of what patches have copied, some of which may be gone again. */
  copied = 0;
  /** The time of the event being applied. */
  now = 0;
  run?: Run;
  /** As `Overwritten`, for the latest reply. Entries up to `lastKey` were there before it. */
  overwritten: { lastKey: number; state?: Json; parts: Map<Entry, ArtifactPart | DataPart> } = {
    lastKey: 0,
    parts: new Map(),
  };

  records: MessageRecord[] = [];
  branches: readonly Branch[] = [];
  /** There are stored messages before the first record. */
  hasEarlier = false;
  /** The index after the last user message. */
  turnStart = 0;
  /** The message being written. */
  current?: MessageRecord;
  /** The artifact that is taken to be whole as soon as the agent goes on to something else. */
  inWriting?: Entry;
  readonly openTexts = new Map<string, Entry>();
  /** Calls and questions that wait for the user. */
  readonly waiting = new Set<Entry>();
  /** Tasks that the live run has reported on, which may stand in an earlier turn. */
  readonly reportedTasks = new Set<Entry>();
  /** Calls whose input has grown since it was last parsed. */
  readonly unparsed = new Set<Entry<PartOf<'tool'>>>();

  #messages = new Map<string, MessageRecord>();
  /** This turn's messages by their id on the wire, where an older message already had it. */
  #aliases = new Map<string, MessageRecord>();
  #latest = new Map<string, Entry>();
  #requests = new Map<string, Entry>();
  #byType = new Map<string, Entry[]>();
  #lists = new Map<string, readonly Part[]>();
  #history?: readonly Message[];

  constructor(public limits: Limits) {}

  get turn(): MessageRecord[] {
    return this.records.slice(this.turnStart);
  }

  get history(): readonly Message[] {
    return (this.#history ??= this.records.slice(0, this.turnStart).map(viewOfMessage));
  }

  inTurn(entry: Entry): boolean {
    return entry.owner.index >= this.turnStart;
  }

  findMessage(id: string): MessageRecord | undefined {
    return this.#aliases.get(id) ?? this.#messages.get(id);
  }

  /** The latest part of a type with an id. A data part also has a name. */
  find<T extends Part['type']>(type: T, id: string, name?: string): Entry<PartOf<T>> | undefined {
    return this.#latest.get(addressOf({ type, id, name } as Part) ?? '') as Entry<PartOf<T>> | undefined;
  }

  findCall({ toolCallId, back = 0 }: CallAddress): Entry<PartOf<'tool'>> | undefined {
    let call = this.find('tool', toolCallId);
    while (call && back-- > 0) call = call.namesake;
    return call;
  }

  /** The latest call or question whose request has this id. */
  findRequest(id: string): Entry<PartOf<'tool' | 'question'>> | undefined {
    return this.#requests.get(id) as Entry<PartOf<'tool' | 'question'>> | undefined;
  }

  entriesOf<T extends Part['type']>(type: T): readonly Entry<PartOf<T>>[] {
    return (this.#byType.get(type) ?? []) as Entry<PartOf<T>>[];
  }

  partsOf<T extends Part['type']>(type: T): readonly PartOf<T>[] {
    const shown = (): Part[] => this.entriesOf(type).flatMap((entry) => (entry.hidden ? [] : [viewOfPart(entry)]));
    if (!this.#lists.has(type)) this.#lists.set(type, shown());
    return this.#lists.get(type) as PartOf<T>[];
  }

  /** The message to write into. An id from an earlier turn or a given-up answer is a reused one, and starts anew. */
  target(id?: string, role: Message['role'] = 'assistant'): MessageRecord {
    let record = id === undefined ? this.current : this.findMessage(id);
    const status = record?.head.status;
    if (record && (status === 'failed' || status === 'interrupted')) record = undefined;
    if (record && record.index < this.turnStart && status !== 'streaming') record = undefined;
    if (!record) {
      const adoptable = role === 'assistant' && this.current?.unnamed && !this.current.entries.some(isText);
      record = (adoptable && this.current) || this.append({ id: newId(), role, status: 'completed', parts: [] });
      record.unnamed = id === undefined;
      this.updateMessage(record, { createdAt: this.now });
      if (id !== undefined) this.#rename(record, id);
    }
    if (this.run && record.head.status !== 'streaming') this.updateMessage(record, { status: 'streaming' });
    if (record.head.role === 'assistant') this.current = record;
    return record;
  }

  /** A record that is not in the conversation yet. */
  createRecord({ parts: _parts, hidden: _hidden, ...head }: Message): MessageRecord {
    return { key: `m${++keyCount}`, index: this.records.length, head, entries: [] };
  }

  append(message: Message): MessageRecord {
    const record = this.createRecord(message);
    this.records.push(record);
    this.#messages.set(message.id, record);
    if (message.role === 'user') this.#startTurn(this.records.length);
    const hidden = message.hidden && new Set<Part | Marker>(message.hidden.map(({ part }) => part));
    for (const part of allParts(message)) this.add(record, part, { hidden: hidden?.has(part) ?? false });
    return record;
  }

  add<P extends Part | Marker>(owner: MessageRecord, part: P, fields?: Partial<Entry<P>>, before?: Entry): Entry<P> {
    const entry: Entry<P> = { ...fields, key: `p${++keyCount}`, owner, part };
    if (before) owner.entries.splice(owner.entries.indexOf(before), 0, entry);
    else owner.entries.push(entry);
    this.#index(entry);
    return entry;
  }

  update<P extends Part | Marker>(entry: Entry<P>, fields?: Partial<P>): void {
    const previous = requestOf(entry.part)?.id;
    if (this.run && !this.inTurn(entry)) this.#noteEarlierChange(entry);
    this.#noteOverwriting(entry);
    entry.part = { ...entry.part, ...fields };
    if (!entry.open || entry.growth?.text !== (entry.part as Partial<TextPart>).text) entry.growth = undefined;
    this.#noteChange(entry, previous);
  }

  updateMessage(record: MessageRecord, fields?: Partial<MessageRecord['head']>): void {
    if (fields) record.head = { ...record.head, ...fields };
    record.view = undefined;
    if (record.index < this.turnStart) this.#history = undefined;
  }

  /** Rebuilds the indexes, after messages or parts were removed or moved. */
  reindex(records: MessageRecord[] = this.records): void {
    const kept = new Set(records);
    this.records = records;
    this.turnStart = records.findLastIndex(({ head }) => head.role === 'user') + 1;
    this.#history = undefined;
    for (const index of [this.#messages, this.#latest, this.#requests, this.#byType, this.#lists, this.waiting])
      index.clear();
    for (const [id, record] of this.#aliases) if (!kept.has(record)) this.#aliases.delete(id);
    for (const [id, entry] of this.openTexts) {
      if (!kept.has(entry.owner) || !entry.owner.entries.includes(entry)) this.openTexts.delete(id);
    }
    records.forEach((record, index) => {
      record.index = index;
      this.#messages.set(record.head.id, record);
      for (const entry of record.entries) this.#index(entry, false);
    });
    if (this.current && !kept.has(this.current)) this.current = undefined;
  }

  beginReply(): void {
    this.overwritten = { lastKey: keyCount, parts: new Map() };
  }

  /** Whether this entry is from before the latest reply, which has not changed it yet. */
  wouldOverwrite(entry: Entry): boolean {
    return +entry.key.slice(1) <= this.overwritten.lastKey && !this.overwritten.parts.has(entry);
  }

  #noteOverwriting(entry: Entry): void {
    const { part } = entry;
    if ((part.type === 'artifact' || part.type === 'data') && this.wouldOverwrite(entry))
      this.overwritten.parts.set(entry, part);
  }

  /** Another version of this turn must find earlier work as this one found it. */
  #noteEarlierChange({ part, owner }: Entry): void {
    const question = this.records[this.turnStart - 1];
    if (!question || (part.type !== 'task' && part.type !== 'artifact')) return;
    const { changes = [] } = question.head;
    const change = { messageId: owner.head.id, part };
    if (!changes.some((noted) => isSamePlace(noted, change)))
      this.updateMessage(question, { changes: [...changes, change] });
  }

  #startTurn(index: number): void {
    this.turnStart = index;
    this.#history = this.current = undefined;
    this.#aliases.clear();
  }

  #rename(record: MessageRecord, wireId: string): void {
    const id = this.#messages.has(wireId) ? record.head.id : wireId;
    this.#messages.delete(record.head.id);
    this.#messages.set(id, record);
    if (id !== wireId) this.#aliases.set(wireId, record);
    this.updateMessage(record, { id });
  }

  #index(entry: Entry, isNew = true): void {
    const { type } = entry.part;
    const address = addressOf(entry.part);
    if (address) {
      entry.namesake = this.#latest.get(address);
      this.#latest.set(address, entry);
    }
    if (!this.#byType.get(type)?.push(entry)) this.#byType.set(type, [entry]);
    if (isNew) this.#noteChange(entry);
    else this.#noteRequest(entry);
  }

  #noteChange(entry: Entry, previousRequestId?: string): void {
    entry.view = undefined;
    this.#lists.delete(entry.part.type);
    this.updateMessage(entry.owner);
    this.#noteRequest(entry, previousRequestId);
  }

  #noteRequest(entry: Entry, previousId?: string): void {
    const request = requestOf(entry.part);
    if (!request) return;
    if (request.id !== previousId) this.#requests.set(request.id, entry);
    if ((entry.part as PartOf<'tool'>).status === 'waiting_confirmation') this.waiting.add(entry);
    else this.waiting.delete(entry);
  }
}

/** Whether an entry is the model's own output, as opposed to something reported beside it. */
export function isAnswer(entry: Entry): boolean {
  return isText(entry) || entry.part.type === 'tool';
}
