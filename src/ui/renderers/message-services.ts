// What the stream and the card ask of features that they do not import.
import type { CSSResultGroup, LitElement } from 'lit';
import type { AgentError } from '../../core/errors.js';
import type { Permission } from '../../core/permissions.js';
import type { AgentStore, Snapshot } from '../../core/store/store.js';
import type { ArtifactPart, DataPart, Message, Part, QuestionPart, ToolPart } from '../../core/transcript.js';
import type { MessageState, ViewState } from '../../session/view-state.js';
import type { TextSettings } from '../element/markdown-context.js';
import type { Translate } from '../strings/strings.js';
import type { CallLook, PartContext, ToolDetails } from './message-views.js';
import type { View, ViewContext } from './view.js';

export interface ShownApproval extends Pick<ToolDetails, 'labelOf'>, Pick<CallLook, 'renderInput'> {
  call: ToolPart;
  isExpired: boolean;
  isAnswered: boolean;
  /** The rule that covers the call, and the way to end it. */
  permission?: Permission;
  revoke(): void;
}

/** A message whose editor or warning is open. */
export interface EditedMessage {
  t: Translate;
  state: MessageState;
  message: Message;
  /** `focused` selects what takes focus afterwards. */
  change(fields: MessageState, focused?: string): void;
  /** Sends the edit, or asks for another answer. */
  send(): void;
}

/** What a failed run says and offers when it is about files. */
export interface FileRefusal {
  text: string;
  button: unknown;
}

type SearchedMessages = Pick<Snapshot, 'history' | 'turn' | 'running'> & { hasEarlier?: boolean };

/** The thread that a search works on. */
export interface SearchTarget {
  readonly thread: SearchedMessages;
  /** The list of messages, and the rows that are drawn now. */
  readonly list: { element: HTMLElement; rows: { all: readonly { index: number; element: HTMLElement }[] } };
  readonly pages?: { loadAll(): Promise<unknown> };
  /** Draws a message wherever the view is, and gives its row. */
  reach(index: number): HTMLElement;
  /** Scrolls by some pixels without that counting as the reader's own scrolling. */
  scrollBy(distance: number): void;
}

export interface ThreadSearch {
  readonly isOpen: boolean;
  /** `query` is what the reader has typed already. It gives false if the browser's own find has to do. */
  open(query?: string): boolean;
  render(thread: SearchedMessages, settings: TextSettings & { t: Translate }): unknown;
  /** Marks the matches again, since other rows may be drawn now. */
  paint(): unknown;
  dispose(): void;
}

declare module '../../core/registry/registry.js' {
  interface Services {
    /** The approval of a call that waits, or else the line that says that its tool is always allowed. */
    approval: View<ShownApproval, PartContext> & {
      /** Drops what the user had typed for a call that is over. */
      forget(call: ToolPart, context: Pick<PartContext, 'viewState' | 'key'>): void;
    };
    /** The form for a call that the user answers, or for an MCP server's question. */
    answerForm: View<ToolPart | QuestionPart, PartContext>;
    /** Approve all and Deny all, for the cards in the host's shadow root. It gets the parts that wait. */
    decideAll: View<readonly Part[], ViewContext & { host: HTMLElement }>;
    /** What shows once a card or a data part is opened. */
    details: { call: View<ToolPart, PartContext>; error: View<string, PartContext>; data: View<DataPart, PartContext> };
    /** What goes inside the card of a call that has `messages`. `speaker` is the name to show above a message. */
    subagent: View<{ call: ToolPart; renderMessage(message: Message, speaker?: string): unknown }, PartContext>;
    /** The list under an answer. `parts` are its source parts and finished searches. */
    sources: View<{ parts: readonly Part[]; openAll?: () => void }, PartContext> & {
      /** Draws a marker such as `[1]`. */
      renderCitation(marker: string, parts: readonly Part[], t: Translate): unknown;
    };
    /** The views of commands and files. Where one is left out, the plain view shows. */
    coding: {
      /** `name` is the tool's own, or the one that the host mapped it to. */
      lookOf?(call: ToolPart, name: string, t: Translate): CallLook | undefined;
      /** Under a finished answer. It gets the answer's calls, each with that name. */
      changedFiles?: View<[call: ToolPart, name: string][], PartContext>;
      /** In place of the viewer's tabs. */
      artifactTree?: View<{ artifacts: ArtifactPart[]; shown: ArtifactPart; choose(artifact: ArtifactPart): void }>;
    };
    /** The MCP App of a call. It gives `undefined` where there is none to show. */
    mcpApp: View<ToolPart, PartContext>;
    editing: {
      styles: CSSResultGroup;
      renderEditor(message: EditedMessage): unknown;
      renderWarning(message: EditedMessage): unknown;
      /** `position` counts from 0. */
      renderStepper(t: Translate, position: number, count: number, step: (by: number) => void): unknown;
    };
    refusedFiles: {
      offer(error: AgentError, store: AgentStore, t: Translate, retry: () => void): FileRefusal | undefined;
    };
    search: {
      styles: CSSResultGroup;
      create(host: LitElement, target: SearchTarget, viewState: ViewState): ThreadSearch;
      /** What a reader would see of a part, with everything in it open. The page gets its turns meanwhile. */
      readText(part: Part, role: Message['role'], settings: TextSettings): Promise<string>;
    };
  }
}
