import type { LitElement } from 'lit';
import type { AgentStore } from '../../core/store/store.js';
import type { Message } from '../../core/transcript.js';
import { ask } from '../../ui/element/events.js';
import type { Session } from '../../ui/element/session-context.js';
import { Responder } from '../../ui/renderers/respond.js';
import { branchActions } from './branch-actions.js';
import type { StreamActions } from './message-context.js';
import type { ThreadView } from './thread-view.js';

interface Target {
  session?: Session;
  /** The session, unless the messages on show are the host's. */
  ownSession?: Session;
  store?: AgentStore;
}

function textOfAnswer(messages: readonly Message[]): string {
  const texts = messages.flatMap(({ parts }) =>
    parts.flatMap((part) => (part.type === 'text' ? [part.text.trim()] : [])),
  );
  return texts.filter(Boolean).join('\n\n');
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

  return {
    ...branchActions(host, view, () => getTarget().ownSession, act),
    respond: (part, answer) => act(responder.respond(part, answer)),
    retry: () => act(ask(host, 'agent-retry', null), () => getTarget().session?.retry()),
    clearError: () => act(ask(host, 'agent-error-clear', null), () => getTarget().session?.clearError()),
    scrollToLatest: () => act(true, () => view.follow.resume(true)),
    answerText: (last) => {
      const messages = view.thread.history.concat(view.thread.turn);
      const upToLast = messages.slice(0, messages.indexOf(last) + 1);
      return textOfAnswer(upToLast.slice(upToLast.findLastIndex(({ role }) => role !== 'assistant') + 1));
    },
  };
}
