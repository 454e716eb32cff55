import type { Conversation } from '../conversation.js';
import type { Answer, EventOf } from '../events.js';
import { defined, sameJson } from '../json.js';
import type { Entry } from '../records.js';
import { isFinished, type QuestionPart, requestOf, type ToolPart } from '../transcript.js';
import { mapCall } from './mapped-call.js';
import { addCall, closeInput } from './tool.js';

/** The schema of a question that is answered with Approve or Deny. */
export const YES_OR_NO = { type: 'object', properties: { approved: { type: 'boolean' } }, required: ['approved'] };

export function askQuestion(conversation: Conversation, { question }: EventOf<'question'>): void {
  const known = conversation.find('question', question.id);
  if (known?.part.status === 'waiting_confirmation') conversation.update(known, defined(question));
  else conversation.add(conversation.target(), { ...question, type: 'question', status: 'waiting_confirmation' });
}

export function requestApproval(conversation: Conversation, event: EventOf<'approval-request'>): void {
  const { approval, toolCallId } = event;
  let call = conversation.find('tool', toolCallId);
  if (!call) {
    // There is no input to show, but the run cannot go on without an answer.
    const { id, impact: message, schema = YES_OR_NO, expiresAt, wire } = approval;
    askQuestion(conversation, { type: 'question', question: { id, message, schema, expiresAt, wire } });
    const question = conversation.find('question', id);
    if (question) question.pauses = event.pauses;
    return;
  }
  closeInput(conversation, call);
  const { part } = call;
  if (part.approval?.id === approval.id && part.approval.unsent) return;
  if (isFinished(part.status) && !part.cause) {
    call = addCall(conversation, { toolCallId, name: part.name, title: part.title, wire: part.wire });
  }
  call.pauses = event.pauses;
  const status = event.automatic ? 'running' : 'waiting_confirmation';
  conversation.update(call, { approval: defined(approval), status, input: part.input, finishedAt: undefined });
}

/** The last digits of a long number differ only in the text. */
export function isEdit({ input, inputText }: Pick<ToolPart, 'input' | 'inputText'>, part: ToolPart): boolean {
  return input !== undefined && (inputText !== undefined || !sameJson(input, part.input));
}

function decide(part: ToolPart, answer: Answer, unsent: true | undefined, now: number): Partial<ToolPart> {
  const approval = { id: part.id, ...part.approval, unsent: part.approval?.local ? undefined : unsent };
  if (!('approved' in answer)) return { status: 'canceled', approval: defined(approval), finishedAt: now };
  const { approved, input, inputText, reason } = answer;
  const edited = (approved && isEdit(answer, part)) || undefined;
  return {
    status: !approved ? 'denied' : unsent ? 'pending' : 'running',
    approval: defined({ ...approval, approved, reason: reason || undefined, edited }),
    ...(edited && { input, inputText }),
    finishedAt: approved ? undefined : now,
  };
}

export function applyAnswer(conversation: Conversation, entry: Entry, answer: Answer, fromServer?: boolean): void {
  const { part } = entry;
  const unsent = fromServer ? undefined : true;
  entry.unanswered = part;
  if (part.type === 'tool') {
    conversation.update(entry as Entry<ToolPart>, decide(part, answer, unsent, conversation.now));
    return mapCall(conversation, entry as Entry<ToolPart>);
  }
  const value = 'answer' in answer ? answer.answer : 'approved' in answer ? defined(answer) : undefined;
  const status = value === undefined ? 'canceled' : 'completed';
  conversation.update(entry as Entry<QuestionPart>, { status, answer: value, unsent });
}

export function answerRequest(conversation: Conversation, event: EventOf<'answer'>): void {
  const entry = conversation.findRequest(event.id);
  if (entry && (conversation.waiting.has(entry) || (event.fromServer && !isFinished(entry.part.status)))) {
    applyAnswer(conversation, entry, event.answer, event.fromServer);
    if (!event.fromServer) conversation.error = undefined;
  }
}

export function cancelWaiting(conversation: Conversation): void {
  for (const entry of conversation.waiting) applyAnswer(conversation, entry, { canceled: true });
}

export function unsentAnswers(conversation: Conversation): Entry[] {
  const entries: Entry[] = [...conversation.entriesOf('tool'), ...conversation.entriesOf('question')];
  return entries.filter(({ part }) => requestOf(part)?.unsent);
}

/** The server has the answer, so an approved call now runs. */
export function markSent(conversation: Conversation, entry: Entry | undefined): void {
  const part = entry?.part;
  if (part?.type === 'question') conversation.update(entry as Entry<QuestionPart>, { unsent: undefined });
  if (part?.type !== 'tool' || !part.approval) return;
  const { unsent: _sent, ...approval } = part.approval;
  const starts = part.status === 'pending' && { status: 'running' as const, startedAt: conversation.now };
  conversation.update(entry as Entry<ToolPart>, { approval, ...starts });
}

export function withdrawAnswer(conversation: Conversation, event: EventOf<'answer-withdraw'>): void {
  const entry = conversation.findRequest(event.id);
  conversation.error = event.error ?? conversation.error;
  if (!entry?.unanswered || entry.closed || !requestOf(entry.part)?.unsent) return;
  entry.part = entry.unanswered;
  conversation.update(entry);
}
