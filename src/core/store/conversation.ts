import type { AgentError } from '../errors.js';
import { newId } from '../util/ids.js';
import type { Json } from '../json/json.js';
import type { Limits } from '../limits.js';
import type { ToolParts } from '../tool-parts.js';
import {
  allParts,
  type Branch,
  isSamePlace,
  type Marker,
  type Message,
  type Part,
  requestOf,
  type Usage,
  type Wired,
} from '../transcript.js';
import type { Run } from './life-cycle.js';
import { PartIndex, scoped } from './part-index.js';
import {
  type ArtifactEntry,
  type CallEntry,
  type Entries,
  type Entry,
  isCall,
  isText,
  type MessageRecord,
  nextKey,
  recordsIn,
  type Slot,
  type TaskEntry,
  type TextEntry,
  viewOfMessage,
} from './records.js';
import { UndoLog } from './undo-log.js';

export function mergeWire(target: Wired, update: Wired): Wired {
  return { wire: update.wire ? { ...target.wire, ...update.wire } : target.wire };
}

/** The normalised state behind a store. Reducers change it; nobody else sees it. */
export class Conversation extends PartIndex {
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
  undoLog = new UndoLog();

  records: MessageRecord[] = [];
  branches: readonly Branch[] = [];
  /** There are stored messages before the first record. */
  hasEarlier = false;
  /** The index after the last user message. */
  turnStart = 0;
  /** The message being written. */
  current?: MessageRecord;
  /** The artifact being written. It counts as complete as soon as the agent goes on to something else. */
  inWriting?: ArtifactEntry;
  readonly openTexts = new Map<string, TextEntry>();
  /** Tasks that the live run has reported on, which may stand in an earlier turn. */
  readonly reportedTasks = new Set<TaskEntry>();
  /** Calls whose input has grown since it was last parsed. */
  readonly unparsed = new Set<CallEntry>();
  /** For the lead agent and each subagent: the message that has the latest request's tokens, and what it had before. */
  readonly counted = new Map<CallEntry | undefined, [MessageRecord, Usage | undefined]>();

  #messages = new Map<string, MessageRecord>();
  /** This turn's messages by their id on the wire, where an older message already had it. */
  #aliases = new Map<string, MessageRecord>();
  #history?: readonly Message[];

  constructor(public limits: Limits) {
    super();
  }

  get turn(): MessageRecord[] {
    return this.records.slice(this.turnStart);
  }

  get history(): readonly Message[] {
    return (this.#history ??= this.records.slice(0, this.turnStart).map(viewOfMessage));
  }

  /** The messages of the agent whose event is being applied. */
  get thread(): MessageRecord[] {
    return this.parent ? (this.parent.records ??= []) : this.records;
  }

  inTurn({ owner }: Pick<Entry, 'owner'>): boolean {
    return owner.parent ? this.inTurn(owner.parent) : owner.index >= this.turnStart;
  }

  /** Whether a task is in the last turn, or the live run has reported on it. */
  isInHand(task: TaskEntry): boolean {
    return this.inTurn(task) || this.reportedTasks.has(task);
  }

  findMessage(id: string): MessageRecord | undefined {
    const name = scoped(id, this.parent);
    return this.#aliases.get(name) ?? this.#messages.get(name);
  }

  /** The message to write into. An id from an earlier turn, or of a failed or stopped message, starts a new one. */
  target(id?: string, role: Message['role'] = 'assistant'): MessageRecord {
    let record = id === undefined ? this.current : this.findMessage(id);
    const status = record?.head.status;
    if (record && (status === 'failed' || status === 'interrupted')) record = undefined;
    if (record && !this.inTurn({ owner: record }) && status !== 'streaming') record = undefined;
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
    return { key: `m${nextKey()}`, index: this.thread.length, parent: this.parent, head, entries: [] };
  }

  append(message: Message): MessageRecord {
    const record = this.createRecord(message);
    this.thread.push(record);
    this.#messages.set(scoped(message.id, this.parent), record);
    this.updateMessage(record);
    if (message.role === 'user' && !this.parent) this.#startTurn(this.records.length);
    const hidden = message.hidden && new Set<Part | Marker>(message.hidden.map(({ part }) => part));
    for (const part of allParts(message)) this.add(record, part, { hidden: hidden?.has(part) ?? false });
    return record;
  }

  /** Adds a part at the end of a message, or in front of `before`. */
  add<P extends Part | Marker>(
    owner: MessageRecord,
    part: P,
    fields?: Partial<Entries[P['type']]>,
    before?: Entry,
  ): Entries[P['type']] {
    const entry: Entry = { ...fields, key: `p${nextKey()}`, owner, part };
    if (before) owner.entries.splice(owner.entries.indexOf(before), 0, entry);
    else owner.entries.push(entry);
    this.indexPart(entry);
    this.updateMessage(owner);
    if (isCall(entry)) this.nest(entry, entry.part.messages);
    return entry as Entries[P['type']];
  }

  /** Gives a call the conversation of its subagent, unless it has one. */
  nest(call: CallEntry, messages: Message[] | undefined): void {
    if (messages && !call.records) this.inside(call, () => messages.forEach((message) => this.append(message)));
  }

  /** Does something as the subagent of this call. */
  inside<T>(call: CallEntry, act: () => T): T {
    const { parent, current } = this;
    const last = call.records?.at(-1);
    Object.assign(this, { parent: call, current: last?.head.role === 'assistant' ? last : undefined });
    const result = act();
    Object.assign(this, { parent, current });
    return result;
  }

  update<P extends Part | Marker>(entry: Slot<P>, fields?: Partial<P>): void {
    const previousRequestId = requestOf(entry.part)?.id;
    if (this.run && !this.inTurn(entry)) this.#recordEarlierChange(entry);
    this.undoLog.record(entry);
    entry.part = { ...entry.part, ...fields };
    entry.view = undefined;
    if (isText(entry) && (!entry.open || entry.growth?.text !== entry.part.text)) entry.growth = undefined;
    this.indexChange(entry, previousRequestId);
    this.updateMessage(entry.owner);
  }

  updateMessage(record: MessageRecord, fields?: Partial<MessageRecord['head']>): void {
    if (fields) record.head = { ...record.head, ...fields };
    record.view = undefined;
    if (record.parent) this.update(record.parent);
    else if (record.index < this.turnStart) this.#history = undefined;
  }

  /** Rebuilds the indexes, after messages or parts were removed or moved. */
  reindex(records: MessageRecord[] = this.records): void {
    const kept = new Set(recordsIn(records));
    this.records = records;
    this.turnStart = records.findLastIndex(({ head }) => head.role === 'user') + 1;
    this.#history = undefined;
    this.#messages.clear();
    this.clearIndex();
    for (const [id, record] of this.#aliases) if (!kept.has(record)) this.#aliases.delete(id);
    for (const [id, entry] of this.openTexts) {
      if (!kept.has(entry.owner) || !entry.owner.entries.includes(entry)) this.openTexts.delete(id);
    }
    const indexAll = (record: MessageRecord, index: number): void => {
      record.index = index;
      this.#messages.set(scoped(record.head.id, record.parent), record);
      for (const entry of record.entries) {
        this.indexPart(entry);
        (entry as CallEntry).records?.forEach(indexAll);
      }
    };
    records.forEach(indexAll);
    if (this.current && !kept.has(this.current)) this.current = undefined;
  }

  /** Keeps an earlier turn's task or artifact as it was, so that another version of this turn starts from that. */
  #recordEarlierChange({ part, owner }: Entry): void {
    const userMessage = this.records[this.turnStart - 1];
    if (!userMessage || (part.type !== 'task' && part.type !== 'artifact')) return;
    const { changes = [] } = userMessage.head;
    const change = { messageId: owner.head.id, part };
    if (!changes.some((known) => isSamePlace(known, change)))
      this.updateMessage(userMessage, { changes: [...changes, change] });
  }

  #startTurn(index: number): void {
    this.turnStart = index;
    this.#history = this.current = undefined;
    this.#aliases.clear();
  }

  #rename(record: MessageRecord, wireId: string): void {
    const nameOf = (id: string): string => scoped(id, record.parent);
    const id = this.#messages.has(nameOf(wireId)) ? record.head.id : wireId;
    this.#messages.delete(nameOf(record.head.id));
    this.#messages.set(nameOf(id), record);
    if (id !== wireId) this.#aliases.set(nameOf(wireId), record);
    this.updateMessage(record, { id });
  }
}
