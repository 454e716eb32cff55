import { hasWords } from '../../core/store/records.js';
import { versionsOf } from '../../core/transcript.js';
import type { ToolRenderers } from '../../ui/element/session-context.js';
import { speakersOf } from '../../ui/views/speakers.js';
import { streamingPartOf, latestWithOutput } from '../../ui/views/streaming-part.js';
import { answerPartsOf } from './answer-parts.js';
import type { RowInfo } from './message-context.js';
import { exchangeAround, lengthOf, messageAt, type Thread } from './thread.js';

/** Gives what a message needs to know of the others, by its index, for the exchange around one index. */
export type RowInfos = (index: number) => RowInfo | undefined;

export function rowInfosAround(thread: Thread, around: number, renderers?: ToolRenderers): RowInfos {
  const { history, turn, running, error, branches = [] } = thread;
  const [start, messages] = exchangeAround(thread, around);
  const latest = latestWithOutput(turn);
  const userMessage = messages[0]?.role === 'user' ? messages[0] : undefined;
  const answerParts = answerPartsOf(messages, renderers);
  const speakers = speakersOf(messages, messageAt(thread, start - 1));
  return (at) => {
    const index = at - start;
    const message = messages[index];
    if (!message) return undefined;
    const isAnswer = message.role === 'assistant';
    const isLive = running && at >= history.length;
    const isEnd = isAnswer && !isLive && messages[index + 1]?.role !== 'assistant';
    const upToEnd = isEnd ? messages.slice(0, index + 1) : [];
    const answer = upToEnd
      .slice(upToEnd.findLastIndex(({ role }) => role !== 'assistant') + 1)
      .flatMap(({ parts }) => parts);
    const isFinal = at === lengthOf(thread) - 1;
    const endsExchange = message !== userMessage && !isLive && index === messages.length - 1;
    const kind = message === userMessage ? 'question' : endsExchange && 'answer';
    const versions = userMessage && kind ? versionsOf(branches, userMessage.id, kind) : undefined;
    return {
      version: versions?.position ?? 0,
      versionCount: versions?.count ?? 1,
      userMessage,
      endsExchange,
      canRetry: isFinal && !running && (message.status === 'interrupted' || message.status === 'failed'),
      streamingPart: message === latest ? streamingPartOf(message) : undefined,
      speaker: speakers[index],
      isLive,
      startsAnswer: isAnswer && messages[index - 1]?.role !== 'assistant',
      endsAnswer: answer.some((part) => part.type === 'text' && hasWords(part)),
      isLast: isFinal && !running,
      isBlank: isEnd && !answer.length,
      ...answerParts,
      listsSources: message.role !== 'user' && (messages[index + 1]?.role ?? 'user') === 'user',
      alert: isFinal ? error : undefined,
    };
  };
}
