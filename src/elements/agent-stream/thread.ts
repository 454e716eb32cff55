import type { AgentError } from '../../core/errors.js';
import type { Branch, Message, Part } from '../../core/transcript.js';
import { MAX_WHOLE } from '../../ui/virtual-list/virtual-list.js';

/** The conversation as the stream shows it, from a store or from a host's own messages. */
export interface Thread {
  id?: string;
  history: readonly Message[];
  turn: readonly Message[];
  running: boolean;
  error?: AgentError;
  hasEarlier?: boolean;
  waiting?: readonly Part[];
  branches?: readonly Branch[];
}

/** Whether a message has so many calls that only those near the view are drawn. */
export function isLongRun({ parts }: Message): boolean {
  let count = 0;
  return parts.some(({ type }) => type === 'tool' && ++count > MAX_WHOLE);
}

export const lengthOf = ({ history, turn }: Thread): number => history.length + turn.length;

export const messagesOf = ({ history, turn }: Thread): Message[] => history.concat(turn);

export const messageAt = ({ history, turn }: Thread, index: number): Message | undefined =>
  history[index] ?? turn[index - history.length];

/** The messages from the user message at or before an index up to the next one, and the index of the first. */
export function exchangeAround(thread: Thread, index: number): [start: number, messages: Message[]] {
  let start = index;
  while (start > 0 && messageAt(thread, start)?.role !== 'user') start--;
  const messages: Message[] = [];
  for (let message; (message = messageAt(thread, start + messages.length)); messages.push(message)) {
    if (messages.length && message.role === 'user') break;
  }
  return [start, messages];
}

export function threadOf(messages: readonly Message[]): Thread {
  const turnStart = messages.findLastIndex(({ role }) => role === 'user') + 1;
  const turn = messages.slice(turnStart);
  const last = turn.at(-1);
  return {
    history: messages.slice(0, turnStart),
    turn,
    running: turn.some(({ status }) => status === 'streaming'),
    error: last?.status === 'failed' ? last.error : undefined,
  };
}
