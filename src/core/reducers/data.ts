import type { Conversation } from '../store/conversation.js';
import type { AgentError } from '../errors.js';
import type { EventOf, RunEnd } from '../events.js';
import type { MessageRecord } from '../store/records.js';
import { rareReducers } from '../store/rules.js';
import type { DataPart } from '../transcript.js';

export function addData(conversation: Conversation, owner: MessageRecord, part: DataPart): void {
  const entry = conversation.add(owner, part);
  // Data that is an update is hidden and not dropped: it may be patched, or have to be sent back.
  entry.hidden = rareReducers()?.applyAsUpdate(conversation, part, () => owner);
}

export function putData(conversation: Conversation, event: EventOf<'data'>): void {
  const { messageId, keep, ...part } = event;
  const known = part.id === undefined ? undefined : conversation.find('data', part.id, part.name);
  if (!known || !(conversation.inTurn(known) || known.owner.head.id === messageId)) {
    addData(conversation, conversation.target(messageId), part);
  } else if (!keep) {
    conversation.update(known, part);
    known.hidden = rareReducers()?.applyAsUpdate(conversation, part, () => conversation.target(messageId));
  }
}

export function putInput(conversation: Conversation, { key, input }: EventOf<'data-input'>): void {
  for (const entry of conversation.entriesOf('data')) if (entry.key === key) conversation.update(entry, { input });
}

/** The rest of a response is read after a patch was refused, but the run does not count as completed. */
export function afterPatches(end: RunEnd, error: AgentError | undefined): RunEnd {
  const isRefused = end.status === 'completed' && /^(copy_too_large|too_deep)$/.test(error?.code ?? '');
  return isRefused ? { type: 'run-end', status: 'failed', error } : end;
}
