import type { AgentError } from '../../core/errors.js';
import type { Message } from '../../core/transcript.js';
import { growingText, latestWithOutput } from '../shared/growing.js';
import { evidenceFrom } from './citations.js';
import type { Standing } from './view-context.js';

/** The conversation as the stream shows it, from a store or from a host's own messages. */
export interface Thread {
  history: readonly Message[];
  turn: readonly Message[];
  running: boolean;
  error?: AgentError;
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

/** Pairs each message with its standing. `messages` is the end of the thread, from the start of some turn. */
export function withStandings(messages: readonly Message[], { turn, running, error }: Thread): [Message, Standing][] {
  const writing = latestWithOutput(turn);
  const turnStart = messages.length - turn.length;
  let hasText = false;
  let hasParts = false;
  let evidence = evidenceFrom(messages, 0);
  return messages.map((message, index) => {
    const isAnswer = message.role === 'assistant';
    hasText = isAnswer && (hasText || message.parts.some((part) => part.type === 'text' && part.text.trim()));
    hasParts = isAnswer && (hasParts || message.parts.length > 0);
    if (message.role === 'user') evidence = evidenceFrom(messages, index + 1);
    const isLive = running && index >= turnStart;
    const isEnd = isAnswer && !isLive && messages[index + 1]?.role !== 'assistant';
    const isFinal = index === messages.length - 1;
    const standing: Standing = {
      growing: message === writing ? growingText(message) : undefined,
      isLive,
      endsAnswer: isEnd && hasText,
      isLast: isFinal && !running,
      isBlank: isEnd && !hasParts,
      evidence,
      listsSources: message.role !== 'user' && (messages[index + 1]?.role ?? 'user') === 'user',
      alert: isFinal ? error : undefined,
    };
    return [message, standing];
  });
}
