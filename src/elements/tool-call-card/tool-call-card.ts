import { html, nothing, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Answer } from '../../core/events.js';
import { peek, prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { stateOfCall } from '../../core/store/life-cycle.js';
import { holdsWaiting, isFinished, type ToolPart } from '../../core/transcript.js';
import { ClockController } from '../../ui/controllers/clock-controller.js';
import { RevealController } from '../../ui/controllers/reveal-controller.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import type { ToolRenderers } from '../../ui/element/session-context.js';
import { drawView } from '../../ui/renderers/draw-view.js';
import type { PartPlace } from '../../ui/renderers/message-views.js';
import { stateOfPart } from '../../ui/renderers/part-state.js';
import { isWaiting, Responder } from '../../ui/renderers/respond.js';
import {
  appViewFor,
  codingViewsFor,
  isCustomDrawn,
  type ToolLook,
  viewOfTool,
} from '../../ui/renderers/tool-renderer.js';
import { titleOfCall } from '../../ui/renderers/tool-title.js';
import { truncate } from '../../ui/strings/format.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { cardStyles } from '../../ui/styles/card.styles.js';
import { progressStyles } from '../../ui/styles/progress.styles.js';
import { toggle, viewKeyOf } from '../../ui/views/disclosure.js';
import { icon } from '../../ui/views/icons.js';
import { placeholder } from '../../ui/views/placeholder.js';
import { revealInvisibles } from '../../ui/views/revealed.js';
import { knownStatus, statusIcon, statusLabel } from '../../ui/views/status.js';
import { adviceOn, progressBar, SUMMARY_LENGTH, summaryOf, timeOf } from './call-summary.js';
import { fieldCount, renderContent, renderError } from './card-body.js';
import { styles } from './tool-call-card.styles.js';

const isUndecided = ({ status, approval }: ToolPart): boolean =>
  !approval && status !== 'canceled' && status !== 'denied';

/**
 * One tool call: its name, input, state and result, and its approval while that waits.
 * @tag tool-call-card
 * @csspart base - The card.
 * @csspart head - The row that opens and closes it.
 * @csspart progress - The bar of a running call that says how far it is.
 * @csspart attachments - The images, audio, resources and links of an MCP result.
 * @csspart body - What it shows when open.
 * @csspart input - The rows of input in an approval or a built-in view.
 * @csspart terminal - A command and its output.
 * @csspart file - A file that was read, or the diff of one.
 * @csspart results - The list of search results.
 * @csspart buttons - Edit, Deny and Approve.
 * @fires {CustomEvent<{ id: string; answer: Answer }>} agent-approval - The user answered. Cancel it to keep the answer from the session.
 */
export class ToolCallCard extends AgentElement {
  static override styles = [baseStyles, cardStyles, progressStyles, styles];

  /** The call to show. With it, the card needs no store. */
  @property({ attribute: false }) call?: ToolPart;
  /** Shows the latest call in the store with this id. */
  @property({ attribute: 'call-id' }) callId = '';
  /** Your own views of calls by tool name, in place of the session's. */
  @property({ attribute: false }) renderers?: ToolRenderers;
  /**
   * Names the call in the view state, where its id may not.
   * @internal
   */
  @property({ attribute: false }) viewKey?: string;
  /**
   * Set by a thread that puts the subagent's conversation into this element. It is called when the card opens or closes.
   * @internal
   */
  @property({ attribute: false }) redrawSubagent?: () => void;

  readonly #responder = new Responder(this, () => ({ session: this.session, store: this.source }));
  readonly #clock = new ClockController(this);
  readonly #stored = new StoreController(
    this,
    () => (this.call ? undefined : this.source),
    (store) => ({ call: store.getPart('tool', this.callId) }),
  );

  constructor() {
    super();
    new RevealController(this, () => [this.viewState, this.call ?? this.#stored.value?.call]);
  }

  protected override render(): unknown {
    const call = this.call ?? this.#stored.value?.call;
    if (!call) return nothing;
    const { t, viewState } = this;
    const isAsking = holdsWaiting(call);
    const status =
      isAsking && !isWaiting(call)
        ? 'waiting_confirmation'
        : !isAsking && call.messages?.at(-1)?.error
          ? 'failed'
          : knownStatus(stateOfCall(call));
    const key = this.viewKey ?? viewKeyOf(call);
    const needsApproval = stateOfCall(call) === 'waiting_confirmation';
    if (isFinished(call.status) && !call.approval?.unsent)
      peek(lookup('services', 'approval'))?.forget(call, { viewState, key });
    const look = viewOfTool(this.renderers ?? this.session?.renderers, call.name);
    look.view ??= appViewFor(call, this.session);
    const isCustom = isCustomDrawn(look);
    if (!isCustom && !look.details) Object.assign(look, codingViewsFor(call, look.name)?.lookOf?.(call, look.name, t));
    const startsOpen =
      call.status === 'failed' || isCustom || Boolean(look.isOpen || (look.startsOpen && isUndecided(call)));
    const open = toggle(viewState, `${key}:open`, startsOpen, () => {
      this.requestUpdate();
      this.redrawSubagent?.();
    });
    // Only the card can ask for an approval, or say that a call came to nothing.
    const isStandalone =
      look.standalone && status !== 'waiting_confirmation' && (call.status === 'completed' || !isFinished(call.status));
    const isOpen = isAsking || isStandalone || open.isOn;
    const hasBody = isCustom || isWaiting(call) || (isOpen && !this.redrawSubagent);
    const prepare = (): unknown => isCustom || prefetch<unknown>(look.details ?? lookup('services', 'details'));
    const markUsed = (): void => {
      // A card that the reader has used is not folded away under them.
      viewState.choices.set(`${key}:used`, true);
      prepare();
    };
    const title = truncate(titleOfCall(call, t, this.session), SUMMARY_LENGTH);
    const time = status === 'answered' ? '' : timeOf(call, t, this.#clock);
    const advice = adviceOn(call, t);

    return html`<div part="base" class="card ${isStandalone ? 'standalone' : isWaiting(call) ? 'asking' : ''}" role="group" tabindex=${isStandalone ? -1 : nothing} aria-label=${title} @focusin=${markUsed} @pointerdown=${markUsed} @pointerenter=${prepare}>
      <button part="head" type="button" class="head" aria-expanded=${isOpen} aria-disabled=${isAsking} @click=${isAsking ? nothing : open.flip}>
        ${statusIcon(look.hasFailed ? 'failed' : status)}
        <bdi class="title truncate" title=${call.name}>${needsApproval ? revealInvisibles(t('allow', { title })) : title}</bdi>
        ${isWaiting(call) || (isOpen && this.redrawSubagent) ? nothing : html`<span class="summary truncate ${call.progress?.message || (call.messages && status !== 'running') ? '' : 'roomy'}"><bdi ?data-cursor=${status === 'streaming' && !isOpen}>${summaryOf(call, look.summary)}</bdi></span>`}
        ${this.redrawSubagent && !isOpen && status === 'running' ? html`<slot class="summary step truncate"></slot>` : nothing}
        <span class="state">${look.outcome}${statusLabel(t, status)}${time && html`<span class="roomy"> · ${time}</span>`}</span>
        ${isAsking ? nothing : icon('chevron')}
      </button>
      ${advice ? html`<p class="advice">${advice}</p>` : nothing}
      ${status === 'running' && call.progress ? progressBar(call.progress, title) : nothing}
      ${hasBody ? this.#renderBody(call, key, look, isOpen) : nothing}
    </div>${this.redrawSubagent && isOpen ? html`<slot></slot>` : nothing}`;
  }

  /** A custom view stays while the card is closed, so that it keeps its DOM. */
  #renderBody(call: ToolPart, key: string, look: ToolLook, isOpen: boolean): TemplateResult {
    const { t, session, viewState, source: store, markdownContext: markdown } = this;
    // A view may answer while the reader is somewhere else.
    const respond = (answer: Answer): unknown =>
      this.#responder.respond(call, answer) && this.matches(':focus-within') && this.#focusHead();
    const place: PartPlace = {
      ...{ host: this, t, session, store, viewState, markdown, key, respond },
      state: stateOfPart(call, { viewState, store, key }),
    };
    const fromView = this.#responder.forView(call, respond);
    return html`<div part="body" class="body" ?hidden=${!isOpen}>
      ${look.showsError ? nothing : renderError(call, place)} ${renderContent(call, look, place, fromView)} ${this.#renderApproval(call, look, place)}
    </div>`;
  }

  #renderApproval(call: ToolPart, { details, renderInput }: ToolLook, place: PartPlace): unknown {
    const needsApproval = stateOfCall(call) === 'waiting_confirmation';
    const permission = this.session?.permissionFor?.(call);
    if (!needsApproval && !permission) return nothing;
    const expiresAt = needsApproval ? call.approval?.expiresAt : undefined;
    const shown = {
      call,
      permission,
      isExpired: expiresAt != null && expiresAt <= this.#clock.now(),
      isAnswered: this.#responder.hasAnswered(call),
      renderInput,
      labelOf: prefetch(details)?.labelOf,
      revoke: () => {
        this.#focusHead();
        this.session?.revokeTool(call.name, call.input ?? {});
      },
    };
    return drawView(lookup('services', 'approval'), shown, {
      ...place,
      respond: (answer) => this.#responder.respond(call, answer) && this.#focusHead(),
      placeholder: placeholder(needsApproval ? fieldCount(call) + 3 : 1),
    });
  }

  /** The button that was pressed is about to go, and focus must not go with it. */
  #focusHead(): void {
    this.renderRoot.querySelector<HTMLElement>('.standalone, .head')?.focus({ preventScroll: true });
  }
}
