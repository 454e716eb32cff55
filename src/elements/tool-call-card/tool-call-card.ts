import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Answer } from '../../core/events.js';
import { isRecord, toText } from '../../core/json/json.js';
import { stateOfCall } from '../../core/store/life-cycle.js';
import { keyOf } from '../../core/store/records.js';
import { type Progress, requestIdOf, type ToolPart } from '../../core/transcript.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { cardStyles } from '../../ui/styles/card.styles.js';
import { progressStyles } from '../../ui/styles/progress.styles.js';
import { errorText, formatDuration, truncate } from '../../ui/strings/format.js';
import { icon } from '../../ui/views/icons.js';
import { knownStatus, statusIcon, statusLabel } from '../../ui/views/status.js';
import type { Translate } from '../../ui/strings/strings.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { ClockController } from '../../ui/controllers/clock-controller.js';
import { toggle, viewKeyOf } from '../../ui/views/disclosure.js';
import { ask } from '../../ui/element/events.js';
import { chipStyles } from '../../ui/styles/chip.styles.js';
import { formStyles } from '../../ui/forms/form.styles.js';
import { hostView } from '../../ui/renderers/host-view.js';
import { cutText } from '../../ui/views/long-text.js';
import { longTextStyles } from '../../ui/styles/long-text.styles.js';
import { RevealController } from '../../ui/controllers/reveal-controller.js';
import { revealed } from '../../ui/views/revealed.js';
import type { Renderer, ToolRenderers } from '../../ui/element/session-context.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { viewOfTool } from '../../ui/renderers/tool-renderer.js';
import { titleOfCall } from '../../ui/renderers/tool-title.js';
import { dropDecision, renderApproval } from './approval-view.js';
import type { CardView } from './card-view.js';
import { styles } from './tool-call-card.styles.js';
import { BUILT_IN_VIEWS, defaultView, type ToolView } from './tool-views.js';

const SUMMARY_LENGTH = 200;
const TIMER_DELAY_MS = 2000;

/** The argument that says most about a call: its first text. A call's own word on its progress comes before that. */
function summaryOf({ status, approval, input, progress }: ToolPart): string {
  if (status === 'running' && progress?.message) return truncate(toText(progress.message), SUMMARY_LENGTH);
  if (status === 'denied' && approval?.reason) return approval.reason;
  const values = isRecord(input) ? Object.values(input) : [input];
  const main =
    values.find((value) => typeof value === 'string' && value) ?? values.find((value) => typeof value === 'number');
  return truncate(toText(main), SUMMARY_LENGTH);
}

/** Without a total, the bar says only that something is moving. */
function progressBar({ progress, total = 0, message }: Progress, title: string): TemplateResult {
  return html`<progress part="progress" aria-label=${title} aria-valuetext=${message ?? nothing} max=${total > 0 ? total : 1} value=${total > 0 ? progress : nothing}></progress>`;
}

/** What the reader has to know about a call that ended without a result, whether or not its card is open. */
function adviceOn(call: ToolPart, t: Translate): string | undefined {
  const state = stateOfCall(call);
  if (state === 'mayHaveRun') return t('noResultCame');
  if (state === 'expired') return t('approval_expired');
  return state === 'canceled' && call.cause ? errorText(t, call.cause) : undefined;
}

/** A mail is open until the user has decided on it. A search stays one line, since the answer cites what it found. */
function isWorthShowing(view: string, { status, approval }: ToolPart): boolean {
  return view === 'send_mail' && !approval && status !== 'canceled' && status !== 'denied';
}

/**
 * One tool call: its name, input, state and result, and its approval while that waits.
 * @tag tool-call-card
 * @csspart base - The card.
 * @csspart head - The row that opens and closes it.
 * @csspart progress - The bar of a running call that says how far it is.
 * @csspart attachments - The images, audio, resources and links of an MCP result.
 * @csspart body - What it shows when open.
 * @csspart input - The rows of input in an approval or a built-in view.
 * @csspart results - The list of search results.
 * @csspart buttons - Edit, Deny and Approve.
 * @fires {CustomEvent<{ id: string; answer: Answer }>} agent-approval - The user answered. Cancel it to keep the answer from the session.
 */
export class ToolCallCard extends AgentElement {
  static override styles = [baseStyles, chipStyles, cardStyles, progressStyles, formStyles, longTextStyles, styles];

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

  /** The call as it was when the user answered it. Until it changes, it cannot be answered again. */
  @state() private answered?: ToolPart;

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
    const { t } = this;
    const status = knownStatus(stateOfCall(call));
    const isAsking = status === 'waiting_confirmation';
    const view = this.#viewOf(call);
    dropDecision(view);
    const { name, renderer } = viewOfTool(this.renderers ?? this.session?.renderers, call.name);
    const builtIn = BUILT_IN_VIEWS.get(name);
    const open = view.toggle('open', status === 'failed' || Boolean(renderer ?? isWorthShowing(name, call)));
    // A card that the reader has used is not folded away under them.
    const markUsed = (): unknown => view.viewState.choices.set(`${view.key}:used`, true);
    const isOpen = isAsking || open.isOn;
    const title = truncate(titleOfCall(call, t, this.session), SUMMARY_LENGTH);
    const time = status === 'answered' ? '' : this.#timeOf(call);
    const advice = adviceOn(call, t);

    return html`<div part="base" class="card ${isAsking ? 'asking' : ''}" role="group" aria-label=${title} @focusin=${markUsed} @pointerdown=${markUsed}>
      <button part="head" type="button" class="head" aria-expanded=${isOpen} aria-disabled=${isAsking} @click=${isAsking ? nothing : open.flip}>
        ${statusIcon(status)}
        <bdi class="title truncate" title=${call.name}>${isAsking ? revealed(t('allow', { title })) : title}</bdi>
        ${isAsking ? nothing : html`<span class="summary truncate ${call.progress?.message ? '' : 'roomy'}"><bdi ?data-cursor=${status === 'streaming' && !isOpen}>${summaryOf(call)}</bdi></span>`}
        <span class="state">${statusLabel(t, status)}${time && html`<span class="roomy"> · ${time}</span>`}</span>
        ${isAsking ? nothing : icon('chevron')}
      </button>
      ${advice ? html`<p class="advice">${advice}</p>` : nothing}
      ${status === 'running' && call.progress ? progressBar(call.progress, title) : nothing}
      ${isOpen || renderer ? this.#renderBody(view, isOpen, renderer, builtIn) : nothing}
    </div>`;
  }

  /** A host's view stays while the card is closed, so that it keeps its container. */
  #renderBody(
    view: CardView,
    isOpen: boolean,
    renderer?: Renderer<ToolPart>,
    draw: ToolView = defaultView,
  ): TemplateResult {
    const { call } = view;
    const isAsking = call.status === 'waiting_confirmation';
    const plain = (): unknown => (isAsking ? nothing : draw(view));
    return html`<div part="body" class="body" ?hidden=${!isOpen}>
      ${this.#renderError(view)} ${renderer ? hostView(renderer, call, { host: this, t: this.t, session: this.session, key: view.key, fallback: plain }) : plain()}
      ${isAsking ? this.#renderApproval(view) : this.#renderAllowance(call)}
    </div>`;
  }

  #renderError({ call, cut }: CardView): unknown {
    const error = call.cause ? errorText(this.t, call.cause) : call.error;
    if (call.status !== 'failed' || !error) return nothing;
    const [text, more] = cutText(error, cut('error'));
    return html`<div class="failure"><p dir="auto">${text}</p>${more}</div>`;
  }

  #renderApproval(view: CardView): TemplateResult {
    const { call } = view;
    const { id = call.id, expiresAt } = call.approval ?? {};
    const answer = (answer: Answer): void => {
      if (this.answered === call || !ask(this, 'agent-approval', { id, answer })) return;
      this.answered = call;
      this.#focusHead();
      // Between two frames, another call may have taken the id of the one on show.
      const holder = this.source?.getSnapshot().waiting.find((part) => requestIdOf(part) === id);
      if (!keyOf(call) || keyOf(holder ?? call) === keyOf(call)) void this.session?.respond(id, answer);
    };
    const isExpired = expiresAt != null && expiresAt <= this.#clock.now();
    return renderApproval(view, this.session, { isExpired, isAnswered: this.answered === call, answer });
  }

  #renderAllowance({ name }: ToolPart): unknown {
    if (!this.session?.allowedTools.includes(name)) return nothing;
    const revoke = (): void => {
      this.#focusHead();
      this.session?.revokeTool(name);
    };
    return html`<div class="foot muted">${this.t('alwaysAllowed')}<button type="button" class="link" @click=${revoke}>${this.t('revoke')}</button></div>`;
  }

  /** The button that was pressed is about to go, and focus must not go with it. */
  #focusHead(): void {
    this.renderRoot.querySelector<HTMLElement>('.head')?.focus({ preventScroll: true });
  }

  #timeOf({ status, startedAt, finishedAt }: ToolPart): string {
    if (startedAt == null) return '';
    if (status === 'completed') return finishedAt == null ? '' : formatDuration(this.t, finishedAt - startedAt);
    const elapsed = status === 'running' ? this.#clock.now() - startedAt : 0;
    return elapsed < TIMER_DELAY_MS ? '' : formatDuration(this.t, Math.floor(elapsed / 1000) * 1000);
  }

  #viewOf(call: ToolPart): CardView {
    const { t, viewState, markdownContext: images } = this;
    const key = this.viewKey ?? viewKeyOf(call);
    const redraw = (): void => this.requestUpdate();
    const switchFor: CardView['toggle'] = (name, byDefault) => toggle(viewState, `${key}:${name}`, byDefault, redraw);
    const cut: CardView['cut'] = (name) => ({
      t,
      limit: images.limits.toolOutput,
      showAll: switchFor(`all:${name}`, false),
    });
    return { call, t, images, viewState, key, redraw, toggle: switchFor, cut };
  }
}
