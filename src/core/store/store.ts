import { Conversation } from './conversation.js';
import type { PartOf } from './part-index.js';
import type { AgentError } from '../errors.js';
import type { AgentEvent, Delay, Overwritten } from '../events.js';
import { copyJson, withoutUndefined, type Json } from '../json/json.js';
import { share, shareLater } from '../json/drafts.js';
import { type Limits, withDefaults } from '../limits.js';
import { Listeners } from '../util/listeners.js';
import { viewOfMessage, viewOfPart } from './records.js';
import { reduce } from './reduce.js';
import { restoreConversation } from '../reducers/restore.js';
import { showDrafts } from '../reducers/tool-input.js';
import type { ToolParts } from '../tool-parts.js';
import type { Branch, Message, Part, QuestionPart, ToolPart, Transcript, Usage } from '../transcript.js';

export type RunStatus = 'idle' | 'submitted' | 'streaming' | 'waiting_confirmation' | 'error';

/** Whether a response is on its way. A run that waits for the user is not writing. */
export const isResponding = (status?: RunStatus): boolean => status === 'submitted' || status === 'streaming';

/** The state at one moment. It never changes, and what an event did not touch is identical in the next one. */
export interface Snapshot {
  readonly id: string;
  readonly title?: string;
  readonly status: RunStatus;
  /** Whether a response is awaited or arriving. That can be so while an approval waits. */
  readonly running: boolean;
  readonly delay?: Delay;
  readonly error?: AgentError;
  /** The messages up to the latest user message. A token does not change this array. */
  readonly history: readonly Message[];
  /** The messages after the latest user message. */
  readonly turn: readonly Message[];
  /** `history` and `turn` together, joined when first read. */
  readonly messages: readonly Message[];
  /** There are earlier messages, which are stored and not loaded yet. */
  readonly hasEarlier: boolean;
  /** The versions that are not shown. */
  readonly branches: readonly Branch[];
  /** The calls and questions that wait for the user. */
  readonly waiting: readonly (ToolPart | QuestionPart)[];
  readonly state: Json;
  readonly model?: string;
  readonly usage?: Usage;
  /** When the last event was applied, in milliseconds since 1970. */
  readonly lastEventAt?: number;
}

/** What a store is made with. */
export interface StoreOptions {
  limits?: Partial<Limits>;
  toolParts?: ToolParts;
  /** The clock, for tests and replays. */
  now?: () => number;
}

/** Holds one conversation. Events go in through `apply`; snapshots come out. */
export class AgentStore {
  /** The tools whose calls become tasks or artifacts. A change applies to calls from then on. */
  toolParts?: ToolParts;
  #conversation: Conversation;
  #now: () => number;
  #lastEventAt?: number;
  #snapshot?: Snapshot;
  #waiting: Snapshot['waiting'] = [];
  #subscribers = new Listeners<[]>();
  #observers = new Listeners<[AgentEvent]>();

  constructor({ limits, toolParts, now = Date.now }: StoreOptions = {}) {
    this.toolParts = toolParts;
    this.#conversation = new Conversation(withDefaults(limits));
    this.#now = now;
  }

  get limits(): Limits {
    return this.#conversation.limits;
  }

  /** Those left out go back to their defaults. */
  set limits(limits: Partial<Limits> | undefined) {
    this.#conversation.limits = withDefaults(limits);
  }

  get status(): RunStatus {
    const { error, run, waiting } = this.#conversation;
    if (error) return 'error';
    const isPaused = waiting.size > 0 && (!run || [...waiting].some(({ pauses }) => pauses));
    if (isPaused) return 'waiting_confirmation';
    return run?.phase === 'in-page' ? 'streaming' : (run?.phase ?? 'idle');
  }

  /** The only write. It takes effect at once. Only `restore` can throw, and then nothing has changed. */
  readonly apply = (event: AgentEvent): void => {
    const now = this.#now();
    if (event.type === 'restore') this.#conversation = restoreConversation(event, this.limits, now);
    this.#lastEventAt = this.#conversation.now = now;
    this.#snapshot = undefined;
    this.#conversation.toolParts = this.toolParts;
    reduce(this.#conversation, event);
    this.#observers.call(event);
    this.#subscribers.call();
  };

  /**
   * What to wait for before this event can take effect at once. Only a lazy page's store has it.
   * @internal
   */
  loadFor?(event: AgentEvent, signal: AbortSignal): Promise<unknown> | undefined;

  /** The same object until the next event. */
  readonly getSnapshot = (): Snapshot => (this.#snapshot ??= this.#takeSnapshot());

  /** Calls back after each event. Returns the way to stop. */
  readonly subscribe = (listener: () => void): (() => void) => this.#subscribers.add(listener);

  /** Calls back with each event, once it has been applied. Returns the way to stop. */
  readonly onEvent = (listener: (event: AgentEvent) => void): (() => void) => this.#observers.add(listener);

  /** Every part of one type, oldest first. The same array until one of them changes. */
  getParts<T extends Part['type']>(type: T): readonly PartOf<T>[] {
    showDrafts(this.#conversation, false);
    return this.#conversation.partsOf(type);
  }

  /** The latest part of a type with this id. */
  getPart<T extends 'tool' | 'task' | 'artifact' | 'question' | 'source'>(type: T, id: string): PartOf<T> | undefined {
    showDrafts(this.#conversation, false);
    const entry = this.#conversation.find(type, id);
    return entry && viewOfPart<PartOf<T>>(entry);
  }

  /** Whether the latest task with this id is in the last turn, or the live run has reported on it. */
  isInHand(taskId: string): boolean {
    const task = this.#conversation.find('task', taskId);
    return Boolean(task && this.#conversation.isInHand(task));
  }

  /** What a `reply-reset` needs to undo the changes of the latest response. */
  getOverwritten(): Overwritten {
    const { state, parts } = this.#conversation.undoLog;
    return withoutUndefined({ state, revised: parts.size ? [...parts.values()] : undefined });
  }

  /** The conversation as plain JSON that shares nothing with the store. */
  getTranscript(): Transcript {
    showDrafts(this.#conversation, true);
    const messages = this.#conversation.records.map(viewOfMessage);
    return copyJson({ ...this.getHead(), messages });
  }

  /** The transcript without its messages. Unlike that, it shares its values with the store. */
  getHead(): Omit<Transcript, 'messages'> {
    const { id, title, branches, state, model, usage, unknown } = this.#conversation;
    return {
      ...unknown,
      version: 1,
      id,
      title,
      branches: branches.length ? [...branches] : undefined,
      state: share(state),
      model,
      usage,
    };
  }

  #takeSnapshot(): Snapshot {
    const conversation = this.#conversation;
    showDrafts(conversation, false);
    const { id, title, error, history, hasEarlier, branches, state, model, usage } = conversation;
    const turn = conversation.turn.map(viewOfMessage);
    const waiting = [...conversation.waiting].map(viewOfPart);
    if (waiting.length !== this.#waiting.length || waiting.some((part, index) => part !== this.#waiting[index])) {
      this.#waiting = waiting;
    }
    const readState = shareLater(state);
    let messages: Message[] | undefined;
    return {
      id,
      title,
      status: this.status,
      running: Boolean(conversation.run),
      delay: conversation.run?.delay,
      error: error ?? conversation.refusedPatch,
      history,
      turn,
      get messages() {
        return (messages ??= history.concat(turn));
      },
      hasEarlier,
      branches,
      waiting: this.#waiting,
      get state() {
        return readState();
      },
      model,
      usage,
      lastEventAt: this.#lastEventAt,
    };
  }
}
