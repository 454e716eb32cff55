import { type ErrorCode, errorFrom, ownError } from '../core/errors.js';
import type { Answer, EventOf } from '../core/events.js';
import type { Attachment } from '../core/files/attachments.js';
import { withoutUndefined } from '../core/json/json.js';
import { wireIdOf } from '../core/reducers/approval.js';
import { loadService } from '../core/registry/load-part.js';
import { peek } from '../core/registry/loadable.js';
import { lookup } from '../core/registry/registry.js';
import type { AgentRequest } from '../core/request.js';
import { AgentStore } from '../core/store/store.js';
import {
  type Approval,
  type Branch,
  type QuestionPart,
  requestIdOf,
  requestOf,
  type TextPart,
  type ToolPart,
  type Transcript,
} from '../core/transcript.js';
import type { Bookmark } from './resume/bookmark.js';
import type { AlwaysAllowed } from './run/always-allowed.js';
import type * as answering from './run/answers.js';
import { buildRequest, retriedIdIn, unsentParts } from './run/build-request.js';
import { whenProtocolLoaded } from './connection/loading.js';
import type { ClientOptions, Keeper, RunResult, SendOptions } from './options.js';
import { userMessageOf, userMessage } from './run/user-messages.js';
import { Runs } from './run/runs.js';
import { Toolbox } from './toolbox.js';

declare module '../core/registry/registry.js' {
  interface Services {
    answers: typeof answering;
  }
}

/** A page that has not unloaded after this long is staying, as after a download or a canceled prompt. */
const UNLOAD_WAIT_MS = 10_000;

const refused = (code: ErrorCode, id: string): Promise<RunResult> =>
  Promise.resolve({ status: 'failed', error: ownError(code, { id }) });

/** What the owner of a client, such as a session, gives it. */
export interface ClientHost {
  /** A toolbox that exists already, made with the same options and store. */
  toolbox?: Toolbox;
  keeper?: Keeper;
  onRunEnd?: (result: RunResult) => void;
}

/** Runs an agent and writes what happens into a store. No method rejects, and no request is repeated unasked. */
export class AgentClient {
  /** The tools on offer, and the user's choice among them. */
  readonly toolbox: Toolbox;
  #alwaysAllowed?: AlwaysAllowed;
  readonly #runs: Runs;
  /** The approvals and questions whose answers wait for code to load. */
  readonly #heldAnswers = new Set<Approval>();

  /** What stores the conversation. */
  keeper?: Keeper;
  /** Called once each time that a run and its automatic follow-ups have ended. */
  onRunEnd?: (result: RunResult) => void;

  constructor(
    readonly options: ClientOptions = {},
    readonly store: AgentStore = new AgentStore(),
    { toolbox = new Toolbox(options, store), keeper, onRunEnd }: ClientHost = {},
  ) {
    this.toolbox = toolbox;
    this.keeper = keeper;
    this.onRunEnd = onRunEnd;
    this.#runs = new Runs(this);
    store.onEvent((event) => {
      if (event.type !== 'approval-request' || !(this.#alwaysAllowed ?? options.permissions)) return;
      const asked = store
        .getSnapshot()
        .waiting.findLast((part) => wireIdOf(requestOf(part) as Approval) === event.approval.id);
      const review = (): void => this.alwaysAllowed.review(asked);
      if (this.alwaysAllowed) review();
      else loadService('answers').then(review, console.warn);
    });
  }

  /** The tools that the user allows for the rest of this conversation. With the lazy entry, it comes with the first answer. */
  get alwaysAllowed(): AlwaysAllowed {
    const service = peek(lookup('services', 'answers'));
    this.#alwaysAllowed ??=
      service && new service.AlwaysAllowed(this.store, this.options, (id, answer) => this.respond(id, answer));
    return this.#alwaysAllowed as AlwaysAllowed;
  }

  /** Stops any live run, cancels open approvals, and starts a run. Blank text sends nothing. */
  send(text: string, { body, files = [] }: SendOptions = {}): Promise<RunResult> {
    const message = userMessage(text, files);
    if (!message) return this.#runs.state.result();
    this.#runs.abortActiveRun();
    this.#runs.turnBody = body;
    this.store.apply({ type: 'message', message });
    return this.#runs.start('send');
  }

  /**
   * Starts the run for a user message that a session put in the store before the client had loaded.
   * @internal
   */
  sendShown(body: SendOptions['body']): Promise<RunResult> {
    this.#runs.turnBody = body;
    return this.#runs.start('send');
  }

  /** Runs a turn again, given any of its messages. Its old assistant messages are kept as a branch. */
  regenerate(messageId: string): Promise<RunResult> {
    const prompt = userMessageOf(this.store, messageId);
    if (!prompt) return refused('no_message', messageId);
    const retriedId = prompt.id === messageId ? undefined : messageId;
    return this.#branch({ type: 'branch', messageId: prompt.id, kind: 'answer' }, { trigger: 'retry', retriedId });
  }

  /** Sends a user message again with new text and the same files, unless others are given. The old one is kept as a branch. */
  edit(messageId: string, text: string, files?: readonly Attachment[]): Promise<RunResult> {
    const prompt = userMessageOf(this.store, messageId);
    if (prompt?.id !== messageId) return refused('no_message', messageId);
    const { parts } = prompt;
    const original = parts.find((part): part is TextPart => part.type === 'text')?.text ?? '';
    const edited = peek(lookup('services', 'mentions'))?.keepIds(text, original) ?? text;
    const message = userMessage(edited, files ?? parts.filter((part) => part.type === 'file'));
    if (!message) return this.#runs.state.result();
    return this.#branch({ type: 'branch', messageId, kind: 'question', message }, { trigger: 'send' });
  }

  /** Shows another version of a user message, or of a turn's assistant messages. It stops any live run. */
  selectVersion(messageId: string, position: number): void {
    const prompt = userMessageOf(this.store, messageId);
    const kind = prompt?.id === messageId ? 'question' : 'answer';
    const isWanted = (branch: Branch): boolean =>
      branch.messageId === prompt?.id && branch.kind === kind && branch.position === position;
    if (!prompt || !this.store.getSnapshot().branches.some(isWanted)) return;
    this.#runs.abortActiveRun();
    this.store.apply({ type: 'branch', messageId: prompt.id, kind, position });
  }

  /** Answers an approval or a question, once. The run resumes when nothing else waits. */
  respond(id: string, answer: Answer): Promise<RunResult> {
    const { waiting } = this.store.getSnapshot();
    const part = waiting.find((part) => requestIdOf(part) === id) ?? waiting.find((part) => part.id === id);
    const request = part && requestOf(part);
    if (!request) return refused('not_waiting', id);
    const service = peek(lookup('services', 'answers'));
    if (!service) return this.#respondAfter(loadService('answers'), request, structuredClone(answer));
    let read: Answer;
    try {
      read = service.readAnswer(part, answer, this.store.limits.jsonDepth, this.toolbox.calls);
    } catch (thrown) {
      return Promise.resolve({ status: 'failed', error: errorFrom(thrown) });
    }
    const loads = [this.toolbox.whenLoaded(), whenProtocolLoaded(this.options)];
    if (loads.some(Boolean)) return this.#respondAfter(Promise.all(loads), request, read);
    const isLate = (request.expiresAt ?? Infinity) <= Date.now();
    return this.#runs.answer(part, request, isLate ? { canceled: true } : this.alwaysAllowed.note(part, read));
  }

  /**
   * Goes on after a failure or a stop, and keeps the broken attempt as a branch. At any other time it sends nothing.
   * An answer that could not be sent is given again, as `revise` returns it.
   */
  retry(revise?: (part: ToolPart | QuestionPart, refused: Answer) => Answer | undefined): Promise<RunResult> {
    const { waiting, history, turn } = this.store.getSnapshot();
    const unsent = this.#runs.outbox.refused;
    const reopened = unsent && waiting.find((part) => requestIdOf(part) === unsent.id);
    const answer = reopened && (typeof revise === 'function' ? revise(reopened, unsent.answer) : unsent.answer);
    if (answer) return this.respond(unsent.id, answer);
    const status = turn.at(-1)?.status;
    const isUnfinished = status ? status === 'failed' || status === 'interrupted' : history.length > 0;
    if (this.#runs.state.isLive || waiting.length || !isUnfinished) return this.#runs.state.result();
    if (unsentParts(this.store).some((part) => part.status === 'pending')) return this.#runs.start('answer');
    this.store.apply({ type: 'retry' });
    return this.#runs.start('retry', { retriedId: retriedIdIn(this.store) });
  }

  /** Where the response that is arriving began. */
  get bookmark(): Bookmark | undefined {
    return this.#runs.mark.bookmark;
  }

  /**
   * Resumes a response that was arriving when the page unloaded. If the server no longer has it, nothing changes.
   * A passive tab, which follows the tab that is reading it, does not resume while an approval waits.
   */
  resume(bookmark: Bookmark, isPassiveTab?: boolean): void {
    this.#runs.resume(bookmark, isPassiveTab);
  }

  /** Aborts the request and keeps what arrived. Open approvals are canceled. */
  stop(): void {
    this.#runs.stop();
  }

  /** Ends any live run. Unlike `stop`, it leaves an approval that needs no connection to be answered later. */
  suspend(): void {
    this.#heldAnswers.clear();
    this.#runs.suspend();
  }

  /**
   * The page may be about to unload. Firefox and Safari then abort its requests, but run its scripts until the next page
   * arrives. So failures are held back for a while: a stored one would offer its approval again.
   */
  expectUnload(): void {
    this.#runs.suppressErrorsUntil = Date.now() + UNLOAD_WAIT_MS;
  }

  /** Suspends, and disconnects from the MCP servers too. */
  close(): void {
    this.suspend();
    this.toolbox.close();
    this.#alwaysAllowed?.close();
  }

  clearError(): void {
    this.store.apply({ type: 'error-clear' });
  }

  /** Replaces the conversation and ends any live run. Throws on a bad or newer transcript, and then changes nothing. */
  restore(transcript: Transcript): void {
    this.store.apply({ type: 'restore', transcript });
  }

  /** Replaces the conversation with a history in a protocol's own form. Throws on a bad one, and then changes nothing. */
  importMessages(protocol: NonNullable<ClientOptions['protocol']>, messages: readonly unknown[]): void {
    const importers = peek(lookup('services', 'importers'));
    if (!importers) throw new TypeError('The importer has not loaded.');
    this.restore(importers.importHistory(protocol, messages, this.store));
  }

  /** Nothing is recorded until the load ends. The first answer then counts, if the very same request still waits. */
  async #respondAfter(loading: Promise<unknown>, request: Approval, answer: Answer): Promise<RunResult> {
    const { id } = request;
    this.#heldAnswers.add(request);
    const error = await loading.then(() => undefined, errorFrom);
    const isWaiting = this.store.getSnapshot().waiting.some((part) => requestOf(part) === request);
    if (!this.#heldAnswers.delete(request) || !isWaiting) return refused('not_waiting', id);
    if (!error) return this.respond(id, answer);
    this.#runs.outbox.keepForRetry({ id, answer });
    this.store.apply({ type: 'answer-withdraw', id, error });
    return { status: 'failed', error };
  }

  #branch(event: EventOf<'branch'>, fields: Pick<AgentRequest, 'trigger' | 'retriedId'>): Promise<RunResult> {
    this.stop();
    this.#runs.abortActiveRun();
    if (event.messageId !== this.store.getSnapshot().history.at(-1)?.id) this.#runs.turnBody = undefined;
    // The approvals that this cancels leave with their branch, and the server must still be told.
    const { answers, answered } = buildRequest(this.store, 'send');
    for (const part of unsentParts(this.store)) this.store.apply({ type: 'answer-accept', id: requestIdOf(part) });
    this.store.apply(event);
    return this.#runs.start(fields.trigger, { ...withoutUndefined(fields), answers, answered });
  }
}
