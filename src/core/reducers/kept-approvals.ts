// Anyone can write a transcript, so a yes that it holds is never acted on.
import type { Conversation } from '../conversation.js';
import { asRecord } from '../json.js';
import { isHeld } from '../life-cycle.js';
import type { Entry } from '../records.js';
import { isFinished, requestOf, type ToolPart } from '../transcript.js';
import { markSent, updateRequest } from './answer.js';
import { withOwnId } from './approval.js';
import { agreeingText } from './tool-input.js';
import { cancelCall } from './tool-outcome.js';

const WAITING = { status: 'waiting_confirmation' } as const;

function voidApproval(conversation: Conversation, call: Entry<ToolPart>, wasDue: boolean): void {
  const { part } = call;
  const { approved, unsent, local } = part.approval ?? {};
  if (!isFinished(part.status) && part.inputText !== undefined)
    conversation.update(call, { inputText: agreeingText(part, conversation.limits.jsonDepth) });
  if (!approved) return;

  if (part.status === WAITING.status || (isHeld(part) && (local || !wasDue))) {
    updateRequest(conversation, call, { approved: undefined, unsent: undefined }, WAITING);
  } else if (isHeld(part)) {
    // An answer is stored before it is sent, so the server may have had it.
    markSent(conversation, call);
    cancelCall(conversation, call);
  } else if (unsent && part.status !== 'canceled') {
    markSent(conversation, call);
  }
}

/** What was approved and not handed over is asked again. Each request that waits gets an id of its own. */
export function voidKeptApprovals(conversation: Conversation, entries: Entry[]): void {
  const wasDue = !conversation.waiting.size;
  const ids = new Set<string>();
  for (const entry of entries) {
    const { part } = entry;
    if (part.type === 'tool') voidApproval(conversation, entry as Entry<ToolPart>, wasDue);
    if (part.type === 'question' && part.unsent && asRecord(part.answer).approved)
      updateRequest(conversation, entry, { unsent: undefined }, wasDue ? {} : { ...WAITING, answer: undefined });
    const request = requestOf(entry.part);
    if (!request || !(request.unsent || conversation.waiting.has(entry))) continue;
    const { id, wireId } = withOwnId(request, (id) => ids.has(id), ids.size);
    ids.add(id);
    if (id !== request.id) updateRequest(conversation, entry, { id, wireId });
  }
  if (ids.size > 1) conversation.reindex();
}
