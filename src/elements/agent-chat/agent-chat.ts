import { type CSSResultGroup, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { peek } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { RegistryController } from '../../ui/controllers/registry-controller.js';
import { themeStyles } from '../../ui/styles/theme.styles.js';
import { tokens } from '../../ui/styles/tokens.styles.js';
import { AgentSession, IS_LOADED } from '../agent-session/agent-session.js';
import { readSuggestions } from './read-suggestions.js';
import type { WorkspaceView } from './workspace-host.js';

/** A symbol, so that no field of a page's subclass can take its place. */
export const WORKSPACE = Symbol();

/**
 * A session with the whole workspace in it: the conversation, the composer and a panel for artifacts.
 * It fills the height it is given, and has the API of `agent-session`.
 * @tag agent-chat
 * @slot header - Above the conversation. Where there is a bar, it takes the place of the title there.
 * @slot empty - What an empty conversation shows, in place of the greeting.
 * @slot suggestions - Below the composer of an empty conversation, in place of the suggested prompts.
 * @slot tools - Controls in the composer, in a row under the field.
 * @slot footer - Below the composer.
 * @csspart greeting - The heading of an empty conversation.
 * @csspart suggestion - One suggested prompt.
 * @csspart threads - The `agent-thread-list`, where history is kept.
 * @csspart bar - The bar that opens that list as a drawer, under 1140 px.
 * @csspart stream - The `agent-stream`.
 * @csspart composer - The `agent-composer`.
 * @csspart tools - The Tools button.
 * @csspart picker - The `agent-tool-picker` that it opens.
 * @csspart divider - The handle between the conversation and the panel.
 * @csspart sidebar - The sidebar of sources.
 * @csspart panel - The `artifact-viewer`.
 * @fires {CustomEvent<{ text: string; files: Attachment[] }>} agent-send - The user sent a message or chose a suggestion. Cancelable.
 * @fires {CustomEvent<{ id?: string }>} agent-thread-open - The user chose a conversation or, with no id, a new one. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-thread-delete - The user deleted a conversation. Cancelable.
 * @fires {CustomEvent<null>} agent-stop - The user pressed Stop. Cancelable.
 * @fires {CustomEvent<{ id: string; answer: Answer }>} agent-approval - The user answered an approval or a question. Cancelable.
 * @fires {CustomEvent<{ name: string; isOn: boolean }>} agent-tool-toggle - The user turned a tool on or off. Cancelable.
 * @fires {CustomEvent<{ id: string; text: string }>} agent-message-copy - The user pressed Copy under a message. Cancelable.
 * @fires {CustomEvent<{ id: string; text: string; files?: readonly Attachment[] }>} agent-message-edit - The user sent an edited message. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-regenerate - The user asked for another answer. Cancelable.
 * @fires {CustomEvent<{ id: string; position: number }>} agent-version-select - The user stepped to another version. Cancelable.
 * @fires {CustomEvent<{ id: string; rating: 'up' | 'down' | null; comment?: string }>} agent-feedback - The user rated an answer, took that back, or sent a comment. Cancelable.
 * @fires {CustomEvent<{ model: string }>} agent-model-change - The user chose a model.
 * @fires {CustomEvent<null>} agent-retry - The user pressed Retry. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-task-cancel - The user pressed Cancel task. Cancelable.
 * @fires {CustomEvent<{ id: string }>} agent-task-retry - The user pressed Retry task. Cancelable.
 * @fires {CustomEvent<null>} agent-error-clear - The user dismissed the error. Cancelable.
 * @fires {CustomEvent<{ id: string; version: number }>} agent-artifact-open - The user chose an artifact's card.
 * @fires {CustomEvent<{ id: string; content: string }>} agent-artifact-edit - The user saved an edit or restored a version. Cancelable.
 * @fires {CustomEvent<null>} agent-artifact-close - The user pressed Close or Back in the panel.
 * @fires {CustomEvent<null>} agent-sources-open - The user pressed All sources.
 */
export class AgentChat extends AgentSession {
  // The workspace brings the rest.
  static override styles: CSSResultGroup[] = [tokens, themeStyles];

  /** The heading of an empty conversation, in place of the built-in one. */
  @property() greeting = '';
  /** Up to four prompts to offer in an empty conversation. As text, separate them with `|`. */
  @property({ converter: readSuggestions }) suggestions: readonly string[] | string = [];
  /** The hint in the empty composer, in place of the built-in one. */
  @property() placeholder = '';

  #workspace?: WorkspaceView;

  constructor() {
    super();
    new RegistryController(this);
    // Not in `willUpdate`, which subclasses often override without calling it.
    const hostUpdate = (): void => {
      const service = peek(lookup('services', 'workspace'));
      if (service && this[IS_LOADED]) this.#workspace ??= new service.Workspace(this);
    };
    this.addController({ hostUpdate });
  }

  /**
   * Absent only in a launcher of the lazy entry that has not loaded yet.
   * @internal
   */
  protected get [WORKSPACE](): WorkspaceView | undefined {
    return this.#workspace;
  }

  /** Moves focus to the composer. */
  override focus(options?: FocusOptions): void {
    this.#workspace?.focus(options);
  }

  protected override render(): unknown {
    return this.#workspace?.render() ?? nothing;
  }
}
