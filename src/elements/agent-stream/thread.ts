import type { AgentError } from '../../core/errors.js';
import { hasWords } from '../../core/store/records.js';
import { type Branch, type Message, type Part, versionsOf } from '../../core/transcript.js';
import { growingText, latestWithOutput } from '../../ui/views/growing.js';
import { evidenceFrom } from './citations.js';
import type { Standing } from './view-context.js';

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

export const lengthOf = ({ history, turn }: Thread): number => history.length + turn.length;

export const messageAt = ({ history, turn }: Thread, index: number): Message | undefined =>
  history[index] ?? turn[index - history.length];

/** The messages from the question at or before an index up to the next one, and the index of the first. */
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

/** The standing of each message of the exchange around an index, by index. */
export function standingsAround(thread: Thread, around: number): [number, Standing][] {
  const { history, turn, running, error, branches = [] } = thread;
  const [start, messages] = exchangeAround(thread, around);
  const writing = latestWithOutput(turn);
  let hasText = false;
  let hasParts = false;
  const question = messages[0]?.role === 'user' ? messages[0] : undefined;
  const evidence = evidenceFrom(messages, question ? 1 : 0);
  return messages.map((message, index) => {
    const isAnswer = message.role === 'assistant';
    hasText = isAnswer && (hasText || message.parts.some((part) => part.type === 'text' && hasWords(part)));
    hasParts = isAnswer && (hasParts || message.parts.length > 0);
    const isLive = running && start + index >= history.length;
    const isEnd = isAnswer && !isLive && messages[index + 1]?.role !== 'assistant';
    const isFinal = start + index === lengthOf(thread) - 1;
    const endsExchange = message !== question && !isLive && index === messages.length - 1;
    const kind = message === question ? 'question' : endsExchange && 'answer';
    const standing: Standing = {
      ...(question && kind ? versionsOf(branches, question.id, kind) : { position: 0, count: 1 }),
      question,
      endsExchange,
      canRetry: isFinal && !running && (message.status === 'interrupted' || message.status === 'failed'),
      growing: message === writing ? growingText(message) : undefined,
      isLive,
      endsAnswer: isEnd && hasText,
      isLast: isFinal && !running,
      isBlank: isEnd && !hasParts,
      evidence,
      listsSources: message.role !== 'user' && (messages[index + 1]?.role ?? 'user') === 'user',
      alert: isFinal ? error : undefined,
    };
    return [start + index, standing];
  });
}
