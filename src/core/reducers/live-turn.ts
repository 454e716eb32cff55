import type { Conversation } from '../store/conversation.js';
import { allParts, isFinished, type Marker, type Message, type Part } from '../transcript.js';
import { endRun, startRun } from './run.js';

export const isUnderWay = (part: Part | Marker): boolean =>
  part.type === 'tool' && (part.status === 'streaming' || part.status === 'running');

/** A reply that had come as far as an approval lacks nothing, unless something else was still arriving. */
function isWhole(turn: Message[]): boolean {
  const parts = turn.flatMap(({ parts }) => parts);
  const waits = (part: Part): boolean =>
    (part.type === 'tool' || part.type === 'question') && part.status === 'waiting_confirmation';
  return parts.some(waits) && !parts.some(isUnderWay) && !/text|reasoning/.test(parts.at(-1)?.type ?? '');
}

/** Of the messages that a run was writing when its page went away, at most the last is a half one. */
export function completeFinished(turn: Message[]): void {
  for (const message of isWhole(turn) ? turn : turn.slice(0, -1)) {
    if (message.status === 'streaming') message.status = 'completed';
  }
}

/** Ends the run that was live when this turn was stored, in a way that a resumed reply can take back. */
export function endLiveTurn(conversation: Conversation, stored: Message[]): void {
  const { turn } = conversation;
  stored.forEach((message, index) => {
    const record = turn[index];
    if (!record) return;
    record.wasCut = message.status === 'streaming';
    allParts(message).forEach((part, at) => {
      const entry = record.entries[at];
      if (entry && (part.type === 'tool' || part.type === 'task') && !isFinished(part.status)) entry.uncut = part;
    });
  });
  if (conversation.waiting.size) return;
  // Its request may not have been answered at all, and Retry needs a message to stand under.
  if (turn.at(-1)?.head.status !== 'interrupted') startRun(conversation, { type: 'run-start', inPage: true });
  endRun(conversation, { type: 'run-end', status: 'interrupted' });
}
