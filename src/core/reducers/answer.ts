import type { Conversation } from '../store/conversation.js';
import type { Answer, EventOf } from '../events.js';
import { withoutUndefined, sameJson } from '../json/json.js';
import { isHeld } from '../store/life-cycle.js';
import { type Entry, isCall, type RequestEntry } from '../store/records.js';
import { type Approval, isFinished, type QuestionPart, requestOf, type ToolPart } from '../transcript.js';
import { wireIdOf } from './approval.js';
import { mapCall } from './call-mapping.js';

/** Whether an answer changes a call's input. An edit of a long number's last digits shows only in `inputText`. */
export function isEdit({ input, inputText }: Pick<ToolPart, 'input' | 'inputText'>, part: ToolPart): boolean {
  return input !== undefined && (inputText !== undefined || !sameJson(input, part.input));
}

/** Changes a call and its approval, or a question, which is its own request. */
export function updateRequest(
  conversation: Conversation,
  entry: Entry,
  request: Partial<Approval>,
  fields?: Partial<ToolPart> | Partial<QuestionPart>,
): void {
  const { part } = entry;
  const change =
    part.type === 'tool' ? { approval: withoutUndefined({ id: part.id, ...part.approval, ...request }) } : request;
  conversation.update(entry, { ...change, ...fields } as Partial<Entry['part']>);
  if (isCall(entry)) mapCall(conversation, entry);
}

function applyAnswer(conversation: Conversation, entry: RequestEntry, answer: Answer, fromServer?: boolean): void {
  const { part } = entry;
  const { now } = conversation;
  const { local, expiresAt = Infinity } = requestOf(part) ?? {};
  const update = (fields: Partial<ToolPart> | Partial<QuestionPart>, request?: Partial<Approval>): void =>
    updateRequest(conversation, entry, { unsent: fromServer || local ? undefined : true, ...request }, fields);
  entry.unanswered = part;

  if (!('approved' in answer || 'answer' in answer)) {
    const ending = part.type === 'tool' ? { output: undefined, finishedAt: now } : { answer: undefined };
    update({ status: 'canceled', ...ending }, { approved: undefined, expired: expiresAt <= now || undefined });
  } else if (part.type === 'question') {
    update({ status: 'completed', answer: 'answer' in answer ? answer.answer : withoutUndefined(answer) });
  } else if ('approved' in answer) {
    const { approved, input, inputText, reason, option } = answer;
    const isNewEdit = approved && isEdit(answer, part);
    // A call that is asked again after a reload still shows its edit.
    const edited = isNewEdit || part.approval?.edited;
    const status = !approved ? 'denied' : fromServer ? 'running' : 'pending';
    update(
      { status, output: undefined, ...(isNewEdit && { input, inputText }), finishedAt: approved ? undefined : now },
      { approved, reason: reason || undefined, edited, option },
    );
  } else {
    update({ status: 'completed', output: answer.answer, finishedAt: now }, { approved: undefined });
  }
}

/** A server decides only what it asked itself, and what nobody has decided yet. */
function askedByServer(conversation: Conversation, id: string): RequestEntry | undefined {
  const isOpen = ({ part }: RequestEntry): boolean => {
    const request = requestOf(part);
    const isUndecided = request && !request.local && request.approved === undefined && !isFinished(part.status);
    return Boolean(isUndecided && wireIdOf(request) === id);
  };
  const named = conversation.findRequest(id);
  const latest = conversation.entriesOf('tool').at(-1);
  return [latest, named].find((entry) => entry && isOpen(entry));
}

export function answerRequest(conversation: Conversation, { id, answer, fromServer }: EventOf<'answer'>): void {
  const entry = fromServer ? askedByServer(conversation, id) : conversation.findRequest(id);
  if (!entry || !(fromServer || conversation.waiting.has(entry))) return;
  applyAnswer(conversation, entry, answer, fromServer);
  if (fromServer) return;
  conversation.error = undefined;
  // A response that waits for this answer gets it at once.
  if (entry.pauses && conversation.run?.phase === 'streaming') conversation.run.answered.add(entry);
}

export function cancelWaiting(conversation: Conversation): void {
  for (const entry of conversation.waiting) applyAnswer(conversation, entry, { canceled: true });
}

export function unsentAnswers(conversation: Conversation): RequestEntry[] {
  const entries: RequestEntry[] = [...conversation.entriesOf('tool'), ...conversation.entriesOf('question')];
  return entries.filter(({ part }) => requestOf(part)?.unsent);
}

/** The server has the answer, so an approved call now runs. */
export function markSent(conversation: Conversation, entry: Entry | undefined): void {
  if (!entry || !requestOf(entry.part)) return;
  const { type, status } = (entry as RequestEntry).part;
  const starts = type === 'tool' && status === 'pending';
  updateRequest(
    conversation,
    entry,
    { unsent: undefined },
    starts ? { status: 'running', startedAt: conversation.now } : {},
  );
}

/** Puts the request back as it was before its answer, unless the server has that. */
function undoAnswer(conversation: Conversation, id: string): RequestEntry | undefined {
  const entry = conversation.findRequest(id);
  if (!entry || (isCall(entry) && entry.closed) || !requestOf(entry.part)?.unsent) return undefined;
  entry.part = entry.unanswered ?? entry.part;
  conversation.update(entry);
  return entry;
}

export function withdrawAnswer(conversation: Conversation, event: EventOf<'answer-withdraw'>): void {
  const { id, error, mayHaveArrived } = event;
  const part = conversation.findRequest(id)?.part;
  const entry = undoAnswer(conversation, id);
  conversation.error = error ?? conversation.error;
  if (entry && mayHaveArrived && part?.type === 'tool' && isHeld(part))
    updateRequest(conversation, entry, { mayHaveArrived });
}

export function expireAnswer(conversation: Conversation, { id }: EventOf<'answer-expire'>): void {
  const entry = undoAnswer(conversation, id);
  if (!entry) return;
  applyAnswer(conversation, entry, { canceled: true }, true);
  updateRequest(conversation, entry, { expired: true });
}
