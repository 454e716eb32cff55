import { ContextProvider } from '@lit/context';
import { type CSSResultGroup, html, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { AgentClient } from '../../client/client.js';
import { checkCarried } from '../../session/given-files.js';
import type { Protocol, ProtocolName, RunResult } from '../../client/options.js';
import { cancelTask, retryTask } from '../../client/run/task-actions.js';
import type { Attachment } from '../../core/files/attachments.js';
import type { AgentError } from '../../core/errors.js';
import type { Answer } from '../../core/events.js';
import { asId, type Json, sameJson } from '../../core/json/json.js';
import type { Limits } from '../../core/limits.js';
import { replays } from '../../core/tap.js';
import { AgentStore, type RunStatus } from '../../core/store/store.js';
import type { ToolParts } from '../../core/tool-parts.js';
import type { ThreadList } from '../../core/threads.js';
import type { ToolOffer } from '../../core/tools.js';
import type { Transcript } from '../../core/transcript.js';
import { themeStyles } from '../../ui/styles/base.styles.js';
import { announceSession, type Session, sessionContext } from '../../ui/element/session-context.js';
import { styles } from './agent-session.styles.js';
import { SessionEngine, type SessionSendOptions } from './session-engine.js';
import { SessionSettings } from './session-settings.js';

/** A framework may take a few frames between removing an element and putting it somewhere else. */
const MOVE_GRACE_MS = 200;

/**
 * Owns a conversation and runs its agent. It draws nothing; the elements inside it, or linked to it with `for`, do.
 * @tag agent-session
 * @slot - The elements that show this session, in any layout.
 * @fires {CustomEvent<{ status: RunStatus; previous: RunStatus }>} agent-status-change - `status` changed.
 * @fires {CustomEvent<{ id: string }>} agent-thread-change - Another conversation is on show.
 * @fires {CustomEvent<{ error: AgentError }>} agent-storage-error - History could not be read or written.
 * @fires {CustomEvent<RunResult>} agent-run-end - A run and its automatic follow-ups have ended.
 */
export class AgentSession extends SessionSettings implements Session {
  static override styles: CSSResultGroup = [themeStyles, styles];

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'id'];
  }

  #engine = SessionEngine.for(this, new AgentStore());
  #removal?: ReturnType<typeof setTimeout>;
  /** Settings that live in the store, kept for one that is given after them. */
  readonly #given: { state?: Json; limits?: Partial<Limits> } = {};

  constructor() {
    super();
    new ContextProvider(this, { context: sessionContext, initialValue: this });
  }

  /** The event store. Setting another ends any live run. */
  @property({ attribute: false })
  set store(store: AgentStore) {
    if (!store || store === this.store) return;
    store.toolParts ??= this.toolParts;
    const { isPinned, currentId } = this.#engine.threads;
    const { state, limits } = this.#given;
    const its = store.getSnapshot();
    const isFresh = !its.messages.length && !replays.has(store);
    this.#engine.stop(this);
    this.#engine = SessionEngine.for(this, store);
    if (limits) store.limits = limits;
    if (state && isFresh && sameJson(its.state, {})) this.state = state;
    if (isPinned && (isFresh || its.id === currentId)) this.#engine.showThread(currentId);
    // The update that follows takes up the settings, which may be given after the store.
    if (this.isConnected) this.#engine.start();
  }
  get store(): AgentStore {
    return this.#client.store;
  }

  /** The state that is shared with the agent. */
  @property({ attribute: false })
  set state(state: Json) {
    this.#given.state = state;
    this.store.apply({ type: 'state-snapshot', state: state ?? {} });
  }
  get state(): Json {
    return this.store.getSnapshot().state;
  }

  /** Bounds on what the agent may send. Those left out keep their defaults. */
  @property({ attribute: false })
  set limits(limits: Partial<Limits> | undefined) {
    this.store.limits = this.#given.limits = limits;
  }
  get limits(): Limits {
    return this.store.limits;
  }

  /** The tools whose calls become tasks or artifacts, by name. `write_todos` is a task unless it is set to `null`. */
  @property({ attribute: false })
  set toolParts(toolParts: ToolParts | undefined) {
    this.store.toolParts = toolParts;
  }
  get toolParts(): ToolParts | undefined {
    return this.store.toolParts;
  }

  /** The id of the conversation on show. Changing it switches. Without it: the last stored one, or a new one. */
  @property({ attribute: 'thread-id' })
  set threadId(id: string | null) {
    this.#engine.showThread(asId(id));
  }
  get threadId(): string {
    return this.store.getSnapshot().id;
  }

  /** Where the run stands. */
  get status(): RunStatus {
    return this.store.status;
  }

  /** Why the last run failed, until the next one or `clearError()`. */
  get error(): AgentError | undefined {
    return this.store.getSnapshot().error;
  }

  /** The tools on offer, from the page, the agent's server and MCP servers, and which of them are on. */
  get toolbox(): ToolOffer {
    return this.#client.toolbox;
  }

  /** The conversations: the one on show, and those that are stored or were left. */
  get threads(): ThreadList {
    return this.#engine.threads;
  }

  /** The files that the protocol's provider reads, in the form of `accept`. Empty if that is not known. */
  get fileTypes(): string {
    return this.#engine.fileTypes;
  }

  /** @internal */
  checkFile(file: Attachment): void {
    checkCarried(file, this.#engine.protocol);
  }

  get #client(): AgentClient {
    return this.#engine.client;
  }

  /** The names of the tools that the user always allows in this conversation. */
  get allowedTools(): string[] {
    return this.#client.alwaysAllowed.names;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Lit holds back properties that were set before the upgrade until its first update, and `send` needs them.
    if (!this.hasUpdated) this.performUpdate();
    clearTimeout(this.#removal);
    if (this.#engine.host !== this) this.#engine = SessionEngine.for(this, this.store);
    this.#engine.start();
    this.#engine.refresh();
    announceSession(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#removal = setTimeout(() => this.#engine.stop(this), MOVE_GRACE_MS);
  }

  override attributeChangedCallback(name: string, previous: string | null, value: string | null): void {
    super.attributeChangedCallback(name, previous, value);
    if (name === 'id' && this.isConnected) announceSession(this);
  }

  /** Stops any live run, cancels open approvals, and sends a message. Blank text sends nothing. */
  send(text: string, options?: SessionSendOptions): Promise<RunResult> {
    return this.#engine.send(text, options);
  }

  /** Answers an approval or a question, once. The run resumes when nothing else waits. */
  respond(id: string, answer: Answer): Promise<RunResult> {
    return this.#engine.run((client) => client.respond(id, answer));
  }

  /** Asks again before this tool runs or, with no name, before any does. */
  revokeTool(name?: string): void {
    this.#client.alwaysAllowed.revoke(name);
    announceSession(this);
  }

  /** Goes on after a failure or a stop. Finished tool calls are sent along, so none runs again. */
  retry(): Promise<RunResult> {
    return this.#engine.retry();
  }

  /** Asks for another answer to the question that this message is, or answers. The old one is kept as a branch. */
  regenerate(messageId: string): Promise<RunResult> {
    return this.#engine.run((client) => client.regenerate(messageId));
  }

  /** Asks a question again in other words. The old one and its answers are kept as a branch. */
  edit(messageId: string, text: string): Promise<RunResult> {
    return this.#engine.run((client) => client.edit(messageId, text));
  }

  /** Shows another version, from 0, of a user's message or of the answer that a message is part of. */
  selectVersion(messageId: string, position: number): void {
    this.#client.selectVersion(messageId, position);
  }

  /** Aborts the request, keeps what arrived and marks it `interrupted`. */
  stop(): void {
    this.#engine.stopRun();
  }

  /** Marks a task canceled, and stops the run if that is working on it. */
  cancelTask(id: string): void {
    cancelTask(this.#client, id);
  }

  /** Goes on with the run that a failed or canceled task ended with, or else sends `prompt` to ask for it again. */
  retryTask(id: string, prompt?: string): Promise<RunResult> {
    return this.#engine.run((client) => retryTask(client, id, prompt));
  }

  /** Dismisses the error. The failed message stays. */
  clearError(): void {
    this.#client.clearError();
  }

  /** Adds the user's version of an artifact. The agent gets it with the next message. Throws if there is no such artifact. */
  editArtifact(id: string, content: string): void {
    if (!this.store.getPart('artifact', id)) throw new RangeError(`There is no artifact "${id}".`);
    if (typeof content !== 'string') throw new TypeError('The content must be a string.');
    this.store.apply({ type: 'artifact-edit', id, content });
  }

  /** The conversation as plain JSON. */
  getTranscript(): Transcript {
    return this.store.getTranscript();
  }

  /** Replaces the conversation. Throws on a bad or newer transcript, and then changes nothing. */
  restore(transcript: Transcript): void {
    this.#engine.replace((client) => client.restore(transcript));
  }

  /** Replaces the conversation with a history in a protocol's own form. Throws on a bad one, and then changes nothing. */
  importMessages(protocol: ProtocolName | Protocol, messages: readonly unknown[]): void {
    this.#engine.replace((client) => client.importMessages(protocol, messages));
  }

  /** Deletes every conversation and draft of this agent and `persist-key`, here and in other tabs. Rejects if storage fails. */
  clearHistory(): Promise<void> {
    return this.#engine.clearHistory();
  }

  protected override updated(changed: PropertyValues): void {
    if (!changed.size) return;
    this.#engine.refresh();
    announceSession(this);
  }

  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}
