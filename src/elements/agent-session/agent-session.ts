import { type CSSResultGroup, html, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { AnyProtocol, ProtocolName, RunResult } from '../../client/options.js';
import type { AgentError } from '../../core/errors.js';
import type { Answer } from '../../core/events.js';
import type { Attachment } from '../../core/files/attachments.js';
import type { Json } from '../../core/json/json.js';
import type { Limits } from '../../core/limits.js';
import type { Permission, Rules } from '../../core/permissions.js';
import type { Loadable } from '../../core/registry/loadable.js';
import type { AgentStore, RunStatus } from '../../core/store/store.js';
import type { ThreadList } from '../../core/threads.js';
import type { ToolParts } from '../../core/tool-parts.js';
import type { ToolOffer } from '../../core/tools.js';
import type { ToolPart, Transcript } from '../../core/transcript.js';
import type { SessionSendOptions } from '../../session/session.js';
import { announceSession, type Session } from '../../ui/element/session-context.js';
import { themeStyles } from '../../ui/styles/theme.styles.js';
import { styles } from './agent-session.styles.js';
import { SessionLoader } from './session-loader.js';
import { SessionSettings } from './session-settings.js';

/** A symbol, so that no field of a page's subclass can take its place. */
export const IS_LOADED = Symbol();

/**
 * Owns a conversation and runs its agent. It draws nothing; the elements inside it, or linked to it with `for`, do.
 * @tag agent-session
 * @slot - The elements that show this session, in any layout.
 * @fires {CustomEvent<{ status: RunStatus; previous: RunStatus }>} agent-status-change - `status` changed.
 * @fires {CustomEvent<{ id: string }>} agent-thread-change - Another conversation is on show.
 * @fires {CustomEvent<{ error: AgentError }>} agent-storage-error - History could not be read or written.
 * @fires {CustomEvent<{ permissions: Permission[] }>} agent-permissions-change - A permission was granted or revoked.
 * @fires {CustomEvent<RunResult>} agent-run-end - A run and its automatic follow-ups have ended.
 */
export class AgentSession extends SessionSettings implements Session {
  static override styles: CSSResultGroup = [themeStyles, styles];

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'id'];
  }

  readonly #loader: SessionLoader = new SessionLoader(this);

  /** The event store. Setting another ends any live run. */
  @property({ attribute: false })
  set store(store: AgentStore) {
    if (store) this.#loader.set('store', store);
  }
  get store(): AgentStore {
    return this.#loader.get('store') as AgentStore;
  }

  /** The state that is shared with the agent. */
  @property({ attribute: false })
  set state(state: Json) {
    this.#loader.set('state', state);
  }
  get state(): Json {
    return this.#loader.get('state') as Json;
  }

  /** Overrides the limits on what the agent may send. Any that you leave out keep their defaults. */
  @property({ attribute: false })
  set limits(limits: Partial<Limits> | undefined) {
    this.#loader.set('limits', limits);
  }
  get limits(): Limits {
    return this.#loader.get('limits') as Limits;
  }

  /** The tools whose calls become tasks or artifacts, by name. `write_todos` is a task unless it is set to `null`. */
  @property({ attribute: false })
  set toolParts(toolParts: ToolParts | undefined) {
    this.#loader.set('toolParts', toolParts);
  }
  get toolParts(): ToolParts | undefined {
    return this.#loader.get('toolParts');
  }

  /** The id of the open conversation. Set it to open another. By default, the last stored one opens. */
  @property({ attribute: 'thread-id' })
  set threadId(id: string | null) {
    this.#loader.set('threadId', id);
  }
  get threadId(): string {
    return `${this.#loader.get('threadId') ?? ''}`;
  }

  /** The composer's text. Setting it puts the caret at its end. */
  @property()
  set draft(text: string) {
    this.#loader.set('draft', text);
  }
  get draft(): string {
    return this.#loader.get('draft') ?? '';
  }

  /** The state of the run: `idle`, `submitted`, `streaming`, `waiting_confirmation` or `error`. */
  get status(): RunStatus {
    return this.#loader.session?.store.status ?? 'idle';
  }

  /** Why the last run failed, until the next one or `clearError()`. */
  get error(): AgentError | undefined {
    return this.#loader.session?.store.getSnapshot().error;
  }

  /** The tools on offer, from the page, the agent's server and MCP servers, and which of them are on. */
  get toolbox(): ToolOffer {
    return this.#loader.require().toolbox;
  }

  /** The list of conversations, with methods to open, rename, pin, delete, export and import them. */
  get threads(): ThreadList {
    return this.#loader.require().threads;
  }

  /** The files that the protocol's provider reads, in the form of `accept`. Empty if that is not known. */
  get fileTypes(): string {
    return this.#loader.session?.fileTypes ?? '';
  }

  /** The names of the tools whose every call is approved without asking. */
  get allowedTools(): string[] {
    return this.#loader.session?.allowedTools ?? [];
  }

  /** @internal */
  protected get [IS_LOADED](): boolean {
    return Boolean(this.#loader.session);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Lit holds back properties that were set before the upgrade until its first update, and `send` needs them.
    if (!this.hasUpdated) this.performUpdate();
    this.#loader.connect();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#loader.disconnect();
  }

  override attributeChangedCallback(name: string, previous: string | null, value: string | null): void {
    super.attributeChangedCallback(name, previous, value);
    if (name === 'id' && this.isConnected) announceSession(this);
  }

  /** Loads the session's code, and rejects if that fails. Only a closed launcher of the lazy entry needs this. */
  load(): Promise<void> {
    return this.#loader.load();
  }

  /**
   * Starts to load what a first message needs.
   * @internal
   */
  prefetch(): void {
    this.#loader.session?.prefetch();
  }

  /** @internal */
  get fileChecks(): Loadable<object>[] {
    return this.#loader.session?.fileChecks ?? [];
  }

  /** @internal */
  checkFile(file: Attachment): void {
    this.#loader.require().checkFile(file);
  }

  /** Stops any live run, cancels open approvals, and sends a message. Blank text sends nothing. */
  send(text: string, options?: SessionSendOptions): Promise<RunResult> {
    return this.#loader.run((session) => session.send(text, options));
  }

  /** Puts text into the draft at the caret, or in place of what is selected. Focus stays where it is. */
  insertText(text: string): void {
    const draft = this.#loader.session?.viewState.draft;
    draft?.insert(text);
    this.draft = draft?.text ?? this.draft + text;
  }

  /** Answers an approval or a question, once. The run resumes when nothing else waits. */
  respond(id: string, answer: Answer): Promise<RunResult> {
    return this.#loader.run((session) => session.respond(id, answer));
  }

  /** @internal */
  permissionFor(call: ToolPart): Permission | undefined {
    return this.#loader.session?.client.loaded?.alwaysAllowed?.permissionFor(call);
  }

  /** @internal */
  withRules(use: (rules: Rules) => void): void {
    this.#loader.session?.withRules(use);
  }

  /** Asks again before this tool runs with this input, or with any. With no name, it asks before any tool does. */
  revokeTool(name?: string, input?: Json): void {
    this.#loader.session?.revokeTool(name, input);
    announceSession(this);
  }

  /** Continues after a failure or a stop. Finished tool calls are sent along, so none runs again. */
  retry(): Promise<RunResult> {
    return this.#loader.run((session) => session.retry());
  }

  /** Asks for another assistant message for this user message, or in place of this one. The old one is kept as a branch. */
  regenerate(messageId: string): Promise<RunResult> {
    return this.#loader.run((session) => session.regenerate(messageId));
  }

  /** Sends a user message again with other text, and with the same files unless others are given. The old one is kept as a branch. */
  edit(messageId: string, text: string, files?: readonly Attachment[]): Promise<RunResult> {
    return this.#loader.run((session) => session.edit(messageId, text, files));
  }

  /** Shows another version of a user message or of an answer. Positions count from 0. */
  selectVersion(messageId: string, position: number): void {
    this.#loader.call((session) => session.selectVersion(messageId, position));
  }

  /** Aborts the request, keeps what arrived and marks it `interrupted`. */
  stop(): void {
    this.#loader.call((session) => session.stop());
  }

  /** Marks a task canceled, and stops the run if that is working on it. */
  cancelTask(id: string): void {
    this.#loader.call((session) => session.cancelTask(id));
  }

  /** Continues the run that a failed or canceled task ended with, or else sends `prompt` to ask for it again. */
  retryTask(id: string, prompt?: string): Promise<RunResult> {
    return this.#loader.run((session) => session.retryTask(id, prompt));
  }

  /** Dismisses the error. The failed message stays. */
  clearError(): void {
    this.#loader.call((session) => session.clearError());
  }

  /** Adds the user's version of an artifact. The agent gets it with the next message. Throws if there is no such artifact. */
  editArtifact(id: string, content: string): void {
    this.#loader.call((session) => session.editArtifact(id, content));
  }

  /** The conversation as plain JSON. */
  getTranscript(): Transcript {
    return this.#loader.require().store.getTranscript();
  }

  /** Replaces the conversation. Throws on a bad or newer transcript, and then changes nothing. */
  restore(transcript: Transcript): void {
    this.#loader.call((session) => session.restore(transcript));
  }

  /** Replaces the conversation with a history in a protocol's own form. Throws on a bad one, and then changes nothing. */
  importMessages(protocol: ProtocolName | AnyProtocol, messages: readonly unknown[]): void {
    this.#loader.call((session) => session.importMessages(protocol, messages));
  }

  /** Deletes every conversation and draft of this agent and `persist-key`, here and in other tabs. Rejects if storage fails. */
  clearHistory(): Promise<void> {
    // The next person's key may be set while code loads.
    const { persist, persistKey, storage, src, baseURI, protocol, headers, credentials, fetch } = this;
    const options = { persist, persistKey, storage, src, baseURI, protocol, headers, credentials, fetch };
    return this.#loader.request((session) => session.clearHistory(options));
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.size) this.#loader.binding?.refresh();
  }

  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}
