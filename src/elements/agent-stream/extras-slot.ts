// Keeps a message's rating, and hands an answer to the feature that draws what a host adds to it.
import { prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { Message } from '../../core/transcript.js';
import { ask } from '../../ui/element/events.js';
import type { MessageRenderers } from '../../ui/element/session-context.js';
import type { Feedback } from '../../ui/renderers/answer-extras.js';
import { change, stateOf } from './editing-slot.js';
import type { MessageContext } from './message-context.js';

/** The rating of a host's own message is kept beside it, until a reload. */
export function feedbackOf(message: Message, context: MessageContext): Feedback | undefined {
  const { host, ownStore, offered, alert } = context;
  const { id } = message;
  const state = stateOf(message, context);
  if (!offered.includes('feedback') || alert) return undefined;
  return {
    ...message,
    ...(ownStore ? { isCommenting: state?.isCommenting } : state),
    showField: (isCommenting) => change(message, context, { isCommenting }),
    rate(rating = null, comment) {
      if (!ask(host, 'agent-feedback', { id, rating, ...(comment && { comment }) })) return;
      ownStore?.apply({ type: 'rate', messageId: id, rating: rating ?? undefined, comment: comment || undefined });
      host.requestUpdate();
      change(message, context, { rating, ratingComment: comment, isCommenting: comment === undefined });
    },
  };
}

/** The feature loads only if there is something for it to draw. Until then, or if it cannot, the answer is plain. */
export function renderExtras(place: keyof MessageRenderers, message: Message, context: MessageContext): unknown {
  const isThere =
    place === 'avatar' ? context.messageRenderers && context.startsAnswer : context.endsExchange || context.endsAnswer;
  if (!isThere || message.role !== 'assistant') return undefined;
  const feedback = feedbackOf(message, context);
  const { messageRenderers, followUps, showsUsage } = context;
  if (!(messageRenderers || followUps || showsUsage || feedback?.rating)) return undefined;
  return prefetch(lookup('services', 'answerExtras'))?.[place]({ ...context, message, feedback });
}
