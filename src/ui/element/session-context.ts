import type { Context } from '@lit/context';
import type { Attachment, Upload } from '../../core/files/attachments.js';
import type { Answer } from '../../core/events.js';
import type { AgentStore } from '../../core/store/store.js';
import type { ThreadList } from '../../core/threads.js';
import type { ToolOffer } from '../../core/tools.js';
import type { DataPart, ToolPart } from '../../core/transcript.js';
import type { Strings } from '../strings/strings.js';
import type { Fence } from './markdown-context.js';

/** Draws a part: a custom element's tag, which gets `.part`, or a function that is called on each change. */
export type Renderer<P> = string | ((part: P, place: { container: HTMLElement; signal: AbortSignal }) => void);
export type ToolRenderers = Record<string, Renderer<ToolPart>>;
export type DataRenderers = Record<string, Renderer<DataPart>>;
export type FenceRenderers = Record<string, Renderer<Fence>>;

export interface MarkdownSettings {
  readonly imageHosts: string;
  readonly allowHtml: boolean;
  readonly fadeText: boolean;
  readonly fenceRenderers?: FenceRenderers;
}

/** What the elements need of a session. */
export interface Session extends MarkdownSettings {
  readonly store: AgentStore;
  readonly threads: ThreadList;
  readonly toolbox: ToolOffer;
  readonly artifactScripts?: string;
  readonly sandboxSrc?: string;
  readonly strings?: Partial<Strings>;
  readonly toolTitles?: Record<string, string>;
  readonly renderers?: ToolRenderers;
  readonly dataRenderers?: DataRenderers;
  readonly accept: string;
  readonly fileTypes?: string;
  readonly noAttachments: boolean;
  readonly upload?: Upload;
  /** Throws if the protocol has no place for it. */
  checkFile?(file: Attachment): void;
  send(text: string, options?: { files?: readonly Attachment[] }): Promise<unknown>;
  respond(id: string, answer: Answer): Promise<unknown>;
  readonly alwaysAllow: boolean;
  readonly feedback?: boolean;
  readonly messageActions?: string;
  readonly allowedTools: readonly string[];
  revokeTool(name?: string): void;
  retry(): Promise<unknown>;
  regenerate(messageId: string): Promise<unknown>;
  edit(messageId: string, text: string): Promise<unknown>;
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
