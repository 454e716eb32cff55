import type { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { withoutUndefined } from '../json/json.js';
import type { CallEntry, RequestEntry } from '../store/records.js';
import { isFinished, type Request, requestOf } from '../transcript.js';
import { describedCall } from './described-call.js';
import { addCall, closeInput } from './tool.js';

/** The schema of a question that is answered with Approve or Deny. */
export const YES_OR_NO = { type: 'object', properties: { approved: { type: 'boolean' } }, required: ['approved'] };

export const wireIdOf = ({ id, wireId = id }: Request): string => wireId;

/** Answers name a request by its id, and some servers give one id to all that they ask at once. */
export function withOwnId<R extends Request>(request: R, isTaken: (id: string) => unknown, count: number): R {
  let { id } = request;
  while (isTaken(id)) id = `${request.id}-${++count}`;
  return id === request.id ? request : { ...request, id, wireId: wireIdOf(request) };
}

function withUnusedId<R extends Request>(conversation: Conversation, request: R, asker?: RequestEntry): R {
  const isTaken = (id: string): unknown => {
    const other = conversation.findRequest(id);
    return other && other !== asker && (conversation.waiting.has(other) || requestOf(other.part)?.unsent);
  };
  return withOwnId(withoutUndefined(request), isTaken, conversation.waiting.size);
}

export function askQuestion(conversation: Conversation, { question }: Omit<EventOf<'question'>, 'type'>): RequestEntry {
  const known = conversation.find('question', question.id);
  const status = 'waiting_confirmation';
  if (known?.part.status !== status)
    return conversation.add(conversation.target(), {
      ...withUnusedId(conversation, question),
      type: 'question',
      status,
    });
  conversation.update(known, withoutUndefined(question));
  return known;
}

/** Several requests about one id are for its calls in order, so those made before move to the earlier calls. */
function shiftToEarlierCalls(conversation: Conversation, call: CallEntry): void {
  const waiting: CallEntry[] = [];
  let free: CallEntry | undefined = call;
  for (; free && conversation.waiting.has(free); free = free.previous) waiting.unshift(free);
  if (free?.part.status !== 'running' || free.part.approval) return;
  for (const from of waiting) {
    conversation.update(free, { status: from.part.status, approval: from.part.approval });
    free.pauses = from.pauses;
    conversation.update((free = from), { status: 'running', approval: undefined });
  }
  conversation.reindex();
}

export function requestApproval(conversation: Conversation, event: EventOf<'approval-request'>): void {
  const { approval, toolCallId } = event;
  const named = event.call ? describedCall(conversation, toolCallId, event.call) : conversation.findCall(event);
  if (!named) {
    // There is no input to show, but the run cannot go on without an answer.
    const { id, impact: message, schema = YES_OR_NO, expiresAt, wire } = approval;
    askQuestion(conversation, { question: { id, message, schema, expiresAt, wire } }).pauses = event.pauses;
    return;
  }
  let call = closeInput(conversation, named);
  if (conversation.waiting.has(call)) shiftToEarlierCalls(conversation, call);
  const { name, title, kind, wire, input, inputText, approval: earlier, status: was, cause } = call.part;
  if (earlier?.unsent && wireIdOf(earlier) === approval.id) return;
  if (isFinished(was) && !(was === 'failed' && cause))
    call = addCall(conversation, { toolCallId, name, title, kind, wire });
  call.pauses = event.pauses;
  conversation.update(call, {
    approval: withUnusedId(conversation, approval, call),
    status: event.automatic ? 'running' : 'waiting_confirmation',
    input,
    inputText,
    finishedAt: undefined,
  });
}
