// The agent's mode, model and other settings, under the composer's field. A choice applies with the next message.
import { asRecord, asRecords, asString, type JsonObject, toText } from '../../toolkit/core.js';
import { isResponding } from '../../toolkit/history.js';
import { nothing, picker, pickerStyles, type Session, type View } from '../../toolkit/ui.js';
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
  styles: pickerStyles,
  render(session, { t, signal, redraw }) {
    const { store, model } = session;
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
      const choices = asRecords(options).map((option) => ({
        id: toText(option.id),
        label: toText(option.label),
        description: asString(option.description),
      }));
      const name = asString(label) ?? t(category === 'mode' ? 'acpMode' : 'acpModel');
      return picker({ name, options: choices, value, isDisabled: isBusy, choose: (next) => choose(session, id, next) });
    });
  },
} satisfies View<Session>;
