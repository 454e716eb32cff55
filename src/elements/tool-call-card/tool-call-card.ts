import { html, nothing, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Answer } from '../../core/events.js';
import { isRecord, toText } from '../../core/json.js';
import type { Progress, ToolPart } from '../../core/transcript.js';
import { baseStyles } from '../../design/base.styles.js';
import { cardStyles } from '../../design/card.styles.js';
import { errorText, formatDuration, humanise, truncate } from '../../design/format.js';
import { icon } from '../../design/icons.js';
import { knownStatus, statusIcon } from '../../design/status.js';
import { AgentElement } from '../shared/agent-element.js';
import { ClockController } from '../shared/clock.js';
import { decisionButtons } from '../shared/decision-buttons.js';
import { type Toggle, toggle, viewKeyOf } from '../shared/disclosure.js';
import { ask } from '../shared/events.js';
import { chipStyles } from '../shared/file-view.js';
import { hostView, rendererFor } from '../shared/host-view.js';
import { type Cut, cutText, valueBlock } from '../shared/long-text.js';
import { longTextStyles } from '../shared/long-text.styles.js';
import { RevealController } from '../shared/reveal.js';
import type { Renderer, ToolRenderers } from '../shared/session.js';
import { StoreController } from '../shared/store-controller.js';
import { inputRows, revealed } from './approval-view.js';
import { isMcpResult, mcpResult } from './mcp-result.js';
import { styles } from './tool-call-card.styles.js';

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

/**
 * One tool call: its name, input, state and result, and its approval while that waits.
 * @tag tool-call-card
 * @csspart base - The card.
 * @csspart head - The row that opens and closes it.
 * @csspart progress - The bar of a running call that says how far it is.
 * @csspart attachments - The images, audio, resources and links of an MCP result.
 * @csspart body - What it shows when open.
 * @csspart input - The rows of input in an approval.
 * @csspart buttons - Deny and Approve.
 * @fires {CustomEvent<{ id: string; answer: Answer }>} agent-approval - The user answered. Cancel it to keep the answer from the session.
 */
export class ToolCallCard extends AgentElement {
  static override styles = [baseStyles, cardStyles, longTextStyles, chipStyles, styles];

  /** The call to show. With it, the card needs no store. */
  @property({ attribute: false }) call?: ToolPart;
  /** Shows the latest call in the store with this id. */
  @property({ attribute: 'call-id' }) callId = '';
  /** Your own views of calls by tool name, in place of the session's. */
  @property({ attribute: false }) renderers?: ToolRenderers;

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
    const status = knownStatus(call.status);
    const isAsking = status === 'waiting_confirmation';
    const renderer = rendererFor(this.renderers ?? this.session?.renderers, call.name);
    const open = this.#toggle(call, 'open', status === 'failed' || Boolean(renderer));
    const isOpen = isAsking || open.isOn;
    const title = truncate(call.title || humanise(call.name ?? '') || t('tool'), SUMMARY_LENGTH);
    const time = this.#timeOf(call);

    return html`<div part="base" class="card ${isAsking ? 'asking' : ''}" role="group" aria-label=${title}>
      <button part="head" type="button" class="head" aria-expanded=${isOpen} aria-disabled=${isAsking} @click=${isAsking ? nothing : open.flip}>
        ${statusIcon(status)}
        <bdi class="title truncate" title=${call.name}>${isAsking ? revealed(t('allow', { title })) : title}</bdi>
        ${isAsking ? nothing : html`<span class="summary truncate ${call.progress?.message ? '' : 'roomy'}"><bdi>${summaryOf(call)}</bdi></span>`}
        <span class="state">${t(status)}${time && html`<span class="roomy"> · ${time}</span>`}</span>
        ${isAsking ? nothing : icon('chevron')}
      </button>
      ${status === 'running' && call.progress ? progressBar(call.progress, title) : nothing}
      ${isOpen || renderer ? this.#renderBody(call, isOpen, renderer) : nothing}
    </div>`;
  }

  /** A host's view stays while the card is closed, so that it keeps its container. */
  #renderBody(call: ToolPart, isOpen: boolean, renderer: Renderer<ToolPart> | undefined): TemplateResult {
    const isAsking = call.status === 'waiting_confirmation';
    const plain = (): unknown => (isAsking ? nothing : this.#renderValues(call));
    return html`<div part="body" class="body" ?hidden=${!isOpen}>
      ${this.#renderError(call)} ${renderer ? hostView(this, renderer, call, plain) : plain()}
      ${isAsking ? this.#renderApproval(call) : nothing}
    </div>`;
  }

  #renderError(call: ToolPart): unknown {
    const error = call.cause ? errorText(this.t, call.cause) : call.error;
    if (call.status !== 'failed' || !error) return nothing;
    const [text, more] = cutText(error, this.#cut(call, 'error'));
    return html`<div class="failure"><p dir="auto">${text}</p>${more}</div>`;
  }

  #renderValues(call: ToolPart): TemplateResult {
    const { t } = this;
    // The original shows what could not be parsed, and numbers that parsing would round.
    const input = call.inputText ?? call.input ?? {};
    const output = call.inPage ? call.output : (call.outputText ?? call.output);
    const result = isMcpResult(call.output)
      ? mcpResult(call.output, this.markdownContext, (name) => this.#cut(call, name))
      : output !== undefined && valueBlock(t('result'), output, this.#cut(call, 'result'));
    return html`${valueBlock(t('input'), input, this.#cut(call, 'input'), call.name)}
    ${result || nothing}`;
  }

  #renderApproval(call: ToolPart): TemplateResult {
    const { t } = this;
    const { id = call.id, impact, expiresAt } = call.approval ?? {};
    const answer = (answer: Answer): void => {
      if (this.answered === call || !ask(this, 'agent-approval', { id, answer })) return;
      this.answered = call;
      // The buttons are about to go, and focus must not go with them.
      this.renderRoot.querySelector<HTMLElement>('.head')?.focus({ preventScroll: true });
      void this.session?.respond(id, answer);
    };
    const isExpired = expiresAt !== undefined && expiresAt <= this.#clock.now();
    return html`${impact ? html`<p dir="auto">${impact}</p>` : nothing}
      ${inputRows(call.input, t, (name) => this.#cut(call, `input.${name}`))}
      <div class="foot">
        <code class="muted">${revealed(call.name)}</code>
        ${decisionButtons({ t, isExpired, isAnswered: this.answered === call, answer })}
      </div>`;
  }

  #timeOf({ status, startedAt, finishedAt }: ToolPart): string {
    if (startedAt === undefined) return '';
    if (status === 'completed') return finishedAt === undefined ? '' : formatDuration(this.t, finishedAt - startedAt);
    const elapsed = status === 'running' ? this.#clock.now() - startedAt : 0;
    return elapsed < TIMER_DELAY_MS ? '' : formatDuration(this.t, Math.floor(elapsed / 1000) * 1000);
  }

  #toggle(call: ToolPart, name: string, byDefault: boolean): Toggle {
    return toggle(this.viewState, `${viewKeyOf(call)}:${name}`, byDefault, () => this.requestUpdate());
  }

  #cut(call: ToolPart, name: string): Cut {
    return {
      t: this.t,
      limit: this.markdownContext.limits.toolOutput,
      showAll: this.#toggle(call, `all:${name}`, false),
    };
  }
}
