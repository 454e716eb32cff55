import type { Context } from '@lit/context';
import type { Attachment, Upload } from '../../core/files/attachments.js';
import type { Params } from '../../core/errors.js';
import type { Answer } from '../../core/events.js';
import type { Json } from '../../core/json/json.js';
import type { Permission, Rules } from '../../core/permissions.js';
import type { Loadable } from '../../core/registry/loadable.js';
import type { TurnBody } from '../../core/request.js';
import type { AgentStore, RunStatus } from '../../core/store/store.js';
import type { ThreadList } from '../../core/threads.js';
import type { ToolOffer } from '../../core/tools.js';
import type { DataPart, Message, ToolPart } from '../../core/transcript.js';
import type { StringKey, Strings } from '../strings/strings.js';
import type { Fence } from '../renderers/fence.js';
import type { Choices, Command, Mention } from './composer-settings.js';

/** What a view or a host's renderer gets beside the thing that it draws. */
export interface ViewContext {
  /** Absent where the element has no session. */
  session?: Session;
  /** Gives a string in the reader's language: one of the library's, or one that a feature registered. */
  t: { (key: StringKey | (string & {}), params?: Params): string; readonly locale: string };
  /** Yours to write to. It lasts while the page does, also when a long thread takes the row out of the DOM. */
  state: Record<string, unknown>;
  /** Aborts when the view leaves the page. */
  signal: AbortSignal;
  /** Draws the view again, as after a change of `state`. */
  redraw(): void;
  /**
   * Answers the approval or question that the part waits for. It does nothing if none does. For a tool that the user
   * answers, it takes the result, as JSON.
   */
  respond(answer: Answer | Json | object): void;
}

/** What a host's renderer gets beside its part. */
export interface RendererContext extends ViewContext {
  /** An element in the page's own tree. It is the same one for as long as the part shows. */
  container: HTMLElement;
}

/**
 * Draws a part: a custom element's tag, which gets `.part` and `.context`, or a function that is called on each change.
 * The function sees a `RendererContext`. Its type parameter lets a test call it with only the fields that it reads.
 */
export type Renderer<P> =
  | string
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- see above
  | (<Given extends [RendererContext] = any>(part: P, context: Given[0]) => void);
/** By tool name. With `standalone`, the renderer's view stands in the thread without a card. */
export type ToolRenderers = Record<string, Renderer<ToolPart> | { render: Renderer<ToolPart>; standalone?: boolean }>;
export type DataRenderers = Record<string, Renderer<DataPart>>;
export type FenceRenderers = Record<string, Renderer<Fence>>;

/** Each draws once for each answer, and gets it as one message. */
export interface MessageRenderers {
  /** Above the answer, from its start. It gets no parts. */
  avatar?: Renderer<Message>;
  /** In the row of buttons under a finished answer. */
  actions?: Renderer<Message>;
  /** Under that row. */
  footer?: Renderer<Message>;
}

/** A model that the user may choose. `contextWindow` is in tokens. */
export interface ModelOption {
  id: string;
  label: string;
  contextWindow?: number;
}

/** A message that the user may send next. `label` shows in place of `prompt`. */
export type FollowUp = string | { prompt: string; label?: string };

/** A function is called once for an answer. `signal` aborts when that is no longer the last one on show. */
export type FollowUps =
  | readonly FollowUp[]
  | ((
      answer: Message,
      context: { messages: readonly Message[]; signal: AbortSignal },
    ) => readonly FollowUp[] | undefined | Promise<readonly FollowUp[] | undefined>)
  | boolean;

export interface MarkdownSettings {
  readonly imageHosts: string;
  readonly allowHtml: boolean;
  readonly fadeText: boolean;
  readonly fenceRenderers?: FenceRenderers;
}

/** What the elements need of a session. */
export interface Session extends MarkdownSettings {
  readonly store: AgentStore;
  readonly status: RunStatus;
  /** The state that is shared with the agent. The next request carries it. */
  state: Json;
  readonly threads: ThreadList;
  readonly toolbox: ToolOffer;
  readonly artifactScripts?: string;
  readonly sandboxSrc?: string;
  readonly appHosts?: string;
  readonly strings?: Partial<Strings>;
  readonly toolTitles?: Record<string, string>;
  readonly renderers?: ToolRenderers;
  readonly dataRenderers?: DataRenderers;
  readonly accept: string;
  readonly fileTypes?: string;
  readonly noAttachments: boolean;
  readonly upload?: Upload;
  /** The composer's text. */
  draft: string;
  insertText(text: string): void;
  readonly commands?: Choices<Command>;
  readonly mentions?: Choices<Mention>;
  readonly whileRunning?: string;
  readonly dictation?: boolean;
  /** The code that `fileTypes` and `checkFile` need. */
  readonly fileChecks?: Loadable<object>[];
  /** Throws if the protocol cannot carry the file. */
  checkFile?(file: Attachment): void;
  send(text: string, options?: { files?: readonly Attachment[]; body?: TurnBody }): Promise<unknown>;
  respond(id: string, answer: Answer): Promise<unknown>;
  readonly alwaysAllow: boolean;
  readonly feedback?: boolean;
  readonly messageActions?: string;
  readonly messageRenderers?: MessageRenderers;
  readonly followUps?: FollowUps;
  readonly showUsage?: boolean;
  readonly models?: readonly ModelOption[];
  model?: string;
  readonly allowedTools: readonly string[];
  readonly permissions?: readonly Permission[];
  /** @internal */
  permissionFor?(call: ToolPart): Permission | undefined;
  /** @internal */
  withRules?(use: (rules: Rules) => void): void;
  revokeTool(name?: string, input?: Json): void;
  retry(): Promise<unknown>;
  regenerate(messageId: string): Promise<unknown>;
  edit(messageId: string, text: string, files?: readonly Attachment[]): Promise<unknown>;
  selectVersion(messageId: string, position: number): void;
  stop(): void;
  clearError(): void;
  cancelTask(id: string): void;
  retryTask(id: string, prompt?: string): Promise<unknown>;
  editArtifact(id: string, content: string): void;
}

/** The context through which a session provides itself to the elements below it. */
export const sessionContext = 'agent-ui-elements.session' as unknown as Context<unknown, Session>;

const owners = new WeakMap<AgentStore, Session>();
const watchers = new Set<(session: Session) => void>();

/** The session that runs a store's conversation, if there is one. */
export function sessionOf(store: AgentStore): Session | undefined {
  const owner = owners.get(store);
  return owner?.store === store ? owner : undefined;
}

/** Tells the elements that a session appeared or changed. This is what lets them connect in any order. */
export function announceSession(session: Session): void {
  // A session that has not loaded may have no store.
  if (session.store) owners.set(session.store, session);
  for (const watcher of [...watchers]) watcher(session);
}

export function watchSessions(watcher: (session: Session) => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}
