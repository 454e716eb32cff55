// The agent's mode, model and other settings, under the composer's field. A choice applies with the next message.
import { asRecord, asRecords, asString, type JsonObject, toText } from '../../toolkit/core.js';
import { isResponding } from '../../toolkit/history.js';
import { css, html, icon, nothing, type Session, type View } from '../../toolkit/ui.js';
import { settingsIn } from './offer.js';
import './strings.js';

/** The controls that follow their store already. */
const following = new WeakSet<AbortSignal>();

function choose(session: Session, id: JsonObject[string] | undefined, value: string): void {
  const state = asRecord(session.state);
  const settings = settingsIn(state).map((setting) => (setting.id === id ? { ...setting, value } : setting));
  session.state = { ...state, acp: { ...asRecord(state.acp), settings } };
}

export default {
  styles: css`
    .acp-setting {
      position: relative;
      display: inline-flex;
      align-items: center;
      min-inline-size: 0;
      color: var(--_text-muted);
    }
    .acp-setting select {
      appearance: none;
      field-sizing: content;
      max-inline-size: min(14em, 100%);
      padding-inline: var(--_space-2) var(--_space-5);
      color: inherit;
      background: none;
      cursor: pointer;
      font-weight: inherit;
      text-overflow: ellipsis;
    }
    .acp-setting select:disabled {
      cursor: default;
    }
    .acp-setting select:disabled + .icon-chevron {
      color: var(--_border-strong);
    }
    .acp-setting option {
      color: CanvasText;
      background: Canvas;
    }
    .acp-setting > .icon-chevron:nth-child(2) {
      position: absolute;
      inset-inline-end: var(--_space-1);
      rotate: 90deg;
      scale: none;
      pointer-events: none;
    }
  `,
  render(session, { t, signal, redraw }) {
    const { store, model } = session as Session & { model?: string };
    if (!following.has(signal)) {
      following.add(signal);
      let { state, status } = session;
      const unsubscribe = store.subscribe(() => {
        if (state !== session.state || status !== session.status) redraw();
        ({ state, status } = session);
      });
      signal.addEventListener('abort', unsubscribe);
    }
    const isBusy = isResponding(session.status) || session.status === 'waiting_confirmation';
    const shown = settingsIn(session.state).filter(
      ({ category, options }) => asRecords(options).length > 1 && !(category === 'model' && model),
    );
    if (!shown.length) return nothing;
    return shown.map(({ id, label, category, value, options }) => {
      const name = asString(label) ?? t(category === 'mode' ? 'acpMode' : 'acpModel');
      const handleChange = ({ target }: { target: HTMLSelectElement }): void => choose(session, id, target.value);
      return html`<span class="acp-setting">
        <select class="button" aria-label=${name} title=${name} ?disabled=${isBusy} @change=${handleChange}>
          ${asRecords(options).map((option) => html`<option value=${toText(option.id)} title=${asString(option.description) ?? nothing} .selected=${option.id === value}>${toText(option.label)}</option>`)}
        </select>
        ${icon('chevron')}
      </span>`;
    });
  },
} satisfies View<Session>;
