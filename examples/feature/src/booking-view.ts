import { asRecord, css, html, type ToolView } from 'agent-ui-elements/extend';

export default {
  styles: css`
    .tables-times {
      display: flex;
      flex-wrap: wrap;
      gap: var(--agent-space-2, 8px);
    }
    .tables-times [aria-pressed='true'] {
      border-color: var(--agent-color-accent, currentColor);
      box-shadow: 0 0 0 1px var(--agent-color-accent, currentColor);
    }
  `,
  render({ status, output }, { t, state, redraw, respond, session }) {
    const { times, booked } = asRecord(output);
    if (!Array.isArray(times) || !(booked || status === 'waiting_confirmation')) return undefined;
    const time = String(state.time ?? booked ?? times[0]);
    const choose = (next: string): void => {
      state.time = next;
      redraw();
    };
    const label = t(booked ? 'tablesMove' : 'tablesBook', { time });
    const submit = (): unknown => (booked ? session?.send(label) : respond({ answer: time }));
    return html`<p>${booked ? t('tablesBooked', { time: String(booked) }) : t('tablesChoose')}</p>
      <div class="tables-times">
        ${times.map(String).map((free) => html`<button class="button outlined" aria-pressed=${free === time} @click=${() => choose(free)}>${free}</button>`)}
        <button class="button primary" ?hidden=${time === booked} @click=${submit}>${label}</button>
      </div>`;
  },
} satisfies ToolView;
