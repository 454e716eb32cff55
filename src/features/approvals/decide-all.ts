import type { ToolPart } from '../../toolkit/core.js';
import { allowsDecision, isRepeatClick, type Services } from '../../toolkit/messages.js';
import { css, html, nothing } from '../../toolkit/ui.js';
import './decide-all-strings.js';
import { replyKeyOf } from './decision-buttons.js';
import { drawnApprovals } from './drawn-approvals.js';

interface Decidable {
  /** Names the approval from one draw to the next. */
  name: string;
  decide(): void;
}

/** Whether an approval takes this decision for this once. */
function takes({ approval }: ToolPart, approved: boolean): boolean {
  const options = approved && approval?.options?.length ? approval.options : undefined;
  const hasPlain = options?.some((option) => option.approved && !option.always) ?? true;
  return hasPlain && allowsDecision(approval, approved ? 'approve' : 'deny');
}

/** It reads the cards and not the store, which may already hold a call that nobody has seen. */
function decidablesIn(host: Element, approved: boolean): Decidable[] {
  return [...(host.shadowRoot?.querySelectorAll('[data-waiting]') ?? [])].flatMap((card) => {
    const drawn = drawnApprovals.get(card);
    if (!drawn) return [];
    const [{ call, isAnswered, isExpired }, { viewState, respond }, key] = drawn;
    const { forms, reasons } = viewState.thread;
    // The user is in the middle of deciding this one by itself.
    const isBegun = forms.has(key) || reasons.get(key)?.trim() || reasons.get(replyKeyOf(key))?.trim();
    if (isAnswered || isExpired || isBegun || !takes(call, approved)) return [];
    return { name: `${key} ${call.approval?.id}`, decide: () => respond({ approved }) };
  });
}

const styles = css`
  .decide-all {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_space-2) var(--_space-3);
    align-items: center;
    justify-content: end;
    margin-block-start: var(--_space-3);
    padding-inline: calc(var(--_space-3) + 1px);
    font: var(--_ui);
  }
  .decide-all > span {
    flex: auto;
    color: var(--_text-muted);
  }
  @container (width < 440px) {
    .decide-all > .buttons {
      flex-basis: 100%;
    }
    .decide-all > .buttons .button {
      flex: 1;
    }
  }
`;

export default {
  styles,
  render(waiting, { host, t, state }) {
    const calls = waiting.filter((part): part is ToolPart => part.type === 'tool' && !part.approval?.answeredByUser);
    if (calls.length < 2) return nothing;
    const press = state as { seen?: string[] };
    const button = (approved: boolean): unknown => {
      // A card that is drawn while the button is held down was not among those that the user meant.
      const begin = (): unknown => (press.seen = decidablesIn(host, approved).map(({ name }) => name));
      const end = (): unknown => (press.seen = undefined);
      const decideAll = (event: Event): void => {
        const due = decidablesIn(host, approved).filter(({ name }) => press.seen?.includes(name) ?? true);
        end();
        if (!isRepeatClick(event)) for (const { decide } of due) decide();
      };
      return calls.some((call) => takes(call, approved))
        ? html`<button type="button" class="button ${approved ? 'primary' : 'outlined'}" @pointerdown=${begin} @keydown=${(event: KeyboardEvent) => event.repeat || begin()} @blur=${end} @click=${decideAll}>${t(approved ? 'approveAll' : 'denyAll')}</button>`
        : nothing;
    };
    return html`<div part="decide-all" class="decide-all" role="group" aria-labelledby="waiting-count">
      <span id="waiting-count">${t('callsWaiting', { count: calls.length })}</span>
      <div class="buttons">${button(false)}${button(true)}</div>
    </div>`;
  },
} satisfies Services['decideAll'];
