import type { LitElement } from 'lit';
import type { AgentStore } from '../../core/store/store.js';
import type { Message } from '../../core/transcript.js';
import { ask } from '../../ui/element/events.js';
import type { Session } from '../../ui/element/session-context.js';
import { Responder } from '../../ui/renderers/respond.js';
import { scrollBy, viewportOf } from '../../ui/virtual-list/scrolling.js';
import type { StreamActions } from './message-context.js';
import type { ThreadView } from './thread-view.js';
import { exchangeAround, messagesOf } from './thread.js';

interface Target {
  session?: Session;
  /** The session, unless the messages on show are the host's. */
  ownSession?: Session;
  store?: AgentStore;
}

/** What the buttons in a thread do. */
export function streamActions(host: LitElement, view: ThreadView, getTarget: () => Target): StreamActions {
  const responder = new Responder(host, getTarget);

  /** Each action removes the button that was pressed, so focus moves to the conversation first. */
  function act(isAllowed: boolean, action?: () => unknown): boolean {
    if (!isAllowed) return false;
    const root = host.shadowRoot;
    if (root?.activeElement) root.querySelector<HTMLElement>('.scroller')?.focus({ preventScroll: true });
    action?.();
    return true;
  }

  /** The stepper is another element afterwards. It takes focus and stays under the pointer, for the next press. */
  async function step(message: Message, position: number, by: number): Promise<void> {
    const { follow, messages } = view;
    const stepperIn = (index: number): Element | null => view.reach(index).querySelector('.stepper');
    const index = messagesOf(view.thread).lastIndexOf(message);
    const [start] = exchangeAround(view.thread, index);
    const top = stepperIn(index)?.getBoundingClientRect().top ?? 0;
    view.isStepping = true;
    getTarget().ownSession?.selectVersion(message.id, position);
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
    edit: ({ id }, text, files) =>
      act(ask(host, 'agent-message-edit', { id, text, ...(files && { files }) }), () =>
        getTarget().ownSession?.edit(id, text, files),
      ),
    regenerate: ({ id }) => act(ask(host, 'agent-regenerate', { id }), () => getTarget().ownSession?.regenerate(id)),
    selectVersion: (message, position, by) => {
      if (ask(host, 'agent-version-select', { id: message.id, position })) void step(message, position, by);
    },
    hasApprovedAfter: (userMessage) => {
      const messages = messagesOf(view.thread);
      const later = messages.slice(messages.lastIndexOf(userMessage));
      return later.some(({ parts }) => parts.some((part) => part.type === 'tool' && part.approval?.approved));
    },
    respond: (part, answer) => act(responder.respond(part, answer)),
    retry: () => act(ask(host, 'agent-retry', null), () => getTarget().session?.retry()),
    clearError: () => act(ask(host, 'agent-error-clear', null), () => getTarget().session?.clearError()),
    scrollToLatest: () => act(true, () => view.follow.resume(true)),
    answerOf: (last) => {
      const messages = messagesOf(view.thread);
      const upToLast = messages.slice(0, messages.indexOf(last) + 1);
      return upToLast.slice(upToLast.findLastIndex(({ role }) => role !== 'assistant') + 1);
    },
  };
}
