import { fireEvent } from '../../toolkit/content.js';
import type { Services } from '../../toolkit/messages.js';
import { nothing, picker, pickerStyles, type Session, StoreController, type Translate } from '../../toolkit/ui.js';
import { fillOf, meterStyles, renderMeter } from './context-meter.js';
import './strings.js';

function renderPicker(host: Element, session: Session, t: Translate): unknown {
  const { models, model = '' } = session;
  if (!models?.length) return nothing;
  const options = models.map(({ id, label }) => ({ id, label: label || id }));
  // The picker names what is asked for, also when the host has set a model that it does not list.
  if (!options.some(({ id }) => id === model)) options.unshift({ id: model, label: model });
  const choose = (id: string): void => {
    session.model = id;
    fireEvent(host, 'agent-model-change', { model: id });
  };
  return picker({ name: t('model'), options, value: model, choose, part: 'model' });
}

export default {
  styles: [pickerStyles, meterStyles],
  create(host, getContext) {
    new StoreController(
      host,
      () => getContext().session?.store,
      () => {
        const { session } = getContext();
        return session ? fillOf(session) : {};
      },
    );
    return { renderControls: ({ session, t }) => [renderPicker(host, session, t), renderMeter(session, t)] };
  },
} satisfies Services['modelControls'];
