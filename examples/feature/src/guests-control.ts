import { asRecord, css, html, type Session, type View } from 'agent-ui-elements/extend';

export default {
  styles: css`
    .tables-guests {
      appearance: none;
      border-radius: var(--agent-radius-round, 999px);
    }
  `,
  render(session, { t, redraw }) {
    const { guests = 2 } = asRecord(session.state);
    const choose = ({ target }: { target: HTMLSelectElement }): void => {
      session.state = { ...asRecord(session.state), guests: Number(target.value) };
      redraw();
    };
    return html`<select class="button outlined tables-guests" aria-label=${t('tablesParty')} @change=${choose}>
      ${[1, 2, 3, 4, 5, 6].map((count) => html`<option value=${count} .selected=${count === guests}>${t('tablesGuests', { count })}</option>`)}
    </select>`;
  },
} satisfies View<Session>;
