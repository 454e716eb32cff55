import { hasWords } from '../../core/store/records.js';
import { versionsOf } from '../../core/transcript.js';
import type { ToolRenderers } from '../../ui/element/session-context.js';
import { speakersOf } from '../../ui/views/speakers.js';
import { streamingPartOf, latestWithOutput } from '../../ui/views/streaming-part.js';
import type { RowInfo } from './message-context.js';
import { sourcePartsOf } from './sources-slot.js';
import { exchangeAround, lengthOf, messageAt, type Thread } from './thread.js';

/** What each message of the exchange around an index needs to know of the others, by index. */
export function rowInfosAround(thread: Thread, around: number, renderers?: ToolRenderers): [number, RowInfo][] {
  const { history, turn, running, error, branches = [] } = thread;
  const [start, messages] = exchangeAround(thread, around);
  const latest = latestWithOutput(turn);
  let hasText = false;
  let hasParts = false;
  const userMessage = messages[0]?.role === 'user' ? messages[0] : undefined;
  const sourceParts = sourcePartsOf(messages, renderers);
  const speakers = speakersOf(messages, messageAt(thread, start - 1));
  return messages.map((message, index) => {
    const isAnswer = message.role === 'assistant';
    hasText = isAnswer && (hasText || message.parts.some((part) => part.type === 'text' && hasWords(part)));
    hasParts = isAnswer && (hasParts || message.parts.length > 0);
    const isLive = running && start + index >= history.length;
    const isEnd = isAnswer && !isLive && messages[index + 1]?.role !== 'assistant';
    const isFinal = start + index === lengthOf(thread) - 1;
    const endsExchange = message !== userMessage && !isLive && index === messages.length - 1;
    const kind = message === userMessage ? 'question' : endsExchange && 'answer';
    const versions = userMessage && kind ? versionsOf(branches, userMessage.id, kind) : undefined;
    const info: RowInfo = {
      version: versions?.position ?? 0,
      versionCount: versions?.count ?? 1,
      userMessage,
      endsExchange,
      canRetry: isFinal && !running && (message.status === 'interrupted' || message.status === 'failed'),
      streamingPart: message === latest ? streamingPartOf(message) : undefined,
      speaker: speakers[index],
      isLive,
      endsAnswer: isEnd && hasText,
      isLast: isFinal && !running,
      isBlank: isEnd && !hasParts,
      sourceParts,
      listsSources: message.role !== 'user' && (messages[index + 1]?.role ?? 'user') === 'user',
      alert: isFinal ? error : undefined,
    };
    return [start + index, info];
  });
}
