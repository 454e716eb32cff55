import type { LitElement } from 'lit';
import type { Message } from '../../core/transcript.js';
import { ask } from '../../ui/element/events.js';
import type { Session } from '../../ui/element/session-context.js';
import { scrollBy, viewportOf } from '../../ui/virtual-list/scrolling.js';
import type { BranchActions } from './message-context.js';
import type { ThreadView } from './thread-view.js';
import { exchangeAround } from './thread.js';

/** Edit, regenerate and the step to another version. `act` runs what the page has allowed, and says if it did. */
export function branchActions(
  host: LitElement,
  view: ThreadView,
  getSession: () => Session | undefined,
  act: (isAllowed: boolean, action: () => unknown) => boolean,
): BranchActions {
  const all = (): Message[] => view.thread.history.concat(view.thread.turn);

  /** The stepper is another element afterwards. It takes focus and stays under the pointer, for the next press. */
  async function step(message: Message, position: number, by: number): Promise<void> {
    const { follow, messages } = view;
    const stepperIn = (index: number): Element | null => view.reach(index).querySelector('.stepper');
    const index = all().lastIndexOf(message);
    const [start] = exchangeAround(view.thread, index);
    const top = stepperIn(index)?.getBoundingClientRect().top ?? 0;
    view.isStepping = true;
    getSession()?.selectVersion(message.id, position);
    host.requestUpdate();
    await host.updateComplete;
    const stepper = stepperIn(start + (index === start ? 0 : exchangeAround(view.thread, start)[1].length - 1));
    if (!stepper) return;
    scrollBy(viewportOf(messages.list.element).scroller, stepper.getBoundingClientRect().top - top);
    stepper.querySelectorAll('button')[by < 0 ? 0 : 1]?.focus();
    follow.settle();
    if (!follow.isAway) follow.reset();
  }

  return {
    edit: ({ id }, text) => act(ask(host, 'agent-message-edit', { id, text }), () => getSession()?.edit(id, text)),
    regenerate: ({ id }) => act(ask(host, 'agent-regenerate', { id }), () => getSession()?.regenerate(id)),
    selectVersion: (message, position, by) => {
      if (ask(host, 'agent-version-select', { id: message.id, position })) void step(message, position, by);
    },
    hasApprovedAfter: (userMessage) => {
      const messages = all();
      const later = messages.slice(messages.lastIndexOf(userMessage));
      return later.some(({ parts }) => parts.some((part) => part.type === 'tool' && part.approval?.approved));
    },
  };
}
