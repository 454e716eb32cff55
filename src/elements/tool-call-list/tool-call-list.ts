import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { keyOf } from '../../core/store/records.js';
import type { ToolPart } from '../../core/transcript.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { TOOL_PARTS } from '../tool-call-card/exported-parts.js';
import type { ToolRenderers } from '../../ui/element/session-context.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { virtualItems } from '../../ui/virtual-list/virtual-items.js';
import { styles } from './tool-call-list.styles.js';

/**
 * Every tool call of the conversation, oldest first.
 * @tag tool-call-list
 * @csspart base - The list.
 * @csspart tool-call - A `tool-call-card`.
 * @csspart empty - The line that shows while there are no calls.
 * @fires {CustomEvent<{ id: string; answer: Answer }>} agent-approval - The user answered an approval. Cancelable.
 */
export class ToolCallList extends AgentElement {
  static override styles = [baseStyles, styles];

  /** The calls to show. With them, the list needs no store. */
  @property({ attribute: false }) calls?: readonly ToolPart[];
  /** Your own views of calls by tool name, in place of the session's. */
  @property({ attribute: false }) renderers?: ToolRenderers;

  readonly #stored = new StoreController(
    this,
    () => (this.calls ? undefined : this.source),
    (store) => ({ calls: store.getParts('tool') }),
  );

  protected override render(): TemplateResult {
    const calls = this.calls ?? this.#stored.value?.calls ?? [];
    if (!calls.length) return html`<p part="empty" class="empty">${this.t('noToolCalls')}</p>`;
    return html`<ul part="base" role="list" aria-label=${this.t('toolCalls')}>
      ${virtualItems(
        calls,
        (call, index) => keyOf(call) ?? index,
        (call, index) =>
          html`<tool-call-card part="tool-call" exportparts=${TOOL_PARTS} .store=${this.source} .call=${call} .viewKey=${keyOf(call) ?? `${call.id}:${index}`} .renderers=${this.renderers}></tool-call-card>`,
      )}
    </ul>`;
  }
}
