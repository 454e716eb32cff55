import type { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { isFinished } from '../transcript.js';

export function claimCall(
  conversation: Conversation,
  { title, appKey, runs, ...address }: EventOf<'tool-claim'>,
): void {
  const call = conversation.findCall(address);
  if (!call) return;
  const start = runs && { status: 'running' as const, startedAt: conversation.now };
  conversation.update(call, {
    inPage: true,
    unsent: true,
    title: call.part.title ?? title,
    ...(appKey && { appKey }),
    ...start,
  });
}

export function reportProgress(conversation: Conversation, { progress, ...address }: EventOf<'tool-progress'>): void {
  const call = conversation.findCall(address);
  if (call?.part.status === 'running') conversation.update(call, { progress });
}

export function acceptResults(conversation: Conversation): void {
  for (const call of conversation.entriesOf('tool')) {
    if (!call.part.unsent || !isFinished(call.part.status)) continue;
    // The server has this call's result, so its id may now be used again.
    call.closed = true;
    conversation.update(call, { unsent: undefined });
  }
}
