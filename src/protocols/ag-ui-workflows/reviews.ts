// How a review by LangChain's middleware is closed through AG-UI.
import type { AgentRequest } from '../../core/request.js';
import { allowsDecision, type Part } from '../../core/transcript.js';
import { isReviewed } from '../ag-ui/messages.js';

/**
 * A review may allow no way to refuse a call. Any decision would then fail, so none is sent and the server asks again.
 */
export const cannotRefuse = (part: Part): boolean =>
  part.type === 'tool' &&
  isReviewed(part) &&
  part.status === 'canceled' &&
  !allowsDecision(part.approval, 'deny') &&
  !allowsDecision(part.approval, 'respond');

/**
 * LangGraph takes no message while a review is open, and ignores one that comes with the decisions. So when the user
 * has moved on, one request closes the review and the next carries the conversation.
 */
export function onlyClosesReview({ trigger, answered = [] }: AgentRequest): boolean {
  return (
    answered.some(isReviewed) &&
    !answered.some(cannotRefuse) &&
    (trigger !== 'answer' || answered.every(({ status }) => status === 'canceled'))
  );
}
