import { type Message, withoutUndefined } from '../../toolkit/core.js';
import { type AnswerRow, withSubagents } from '../../toolkit/messages.js';

/** By an answer's last message. */
const joined = new WeakMap<Message, { messages: readonly Message[]; answer: Message }>();

/** A stored message may hold anything in `usage`. */
function usageOf(messages: readonly Message[]): Message['usage'] {
  const all = withSubagents(messages);
  const [inputTokens, outputTokens, totalTokens] = (['inputTokens', 'outputTokens', 'totalTokens'] as const).map(
    (name) => {
      const counts = all.map(({ usage }) => usage?.[name]).filter((count): count is number => Number.isFinite(count));
      return counts.length ? counts.reduce((a, b) => a + b) : undefined;
    },
  );
  const usage = withoutUndefined({ inputTokens, outputTokens, totalTokens });
  return Object.keys(usage).length ? usage : undefined;
}

/** The answer as its last message, with the parts and tokens of all. It is the same object until one of them changes. */
export function wholeAnswer({ message, actions }: AnswerRow): Message {
  const messages = actions.answerOf(message);
  const known = joined.get(message);
  if (known?.messages.length === messages.length && known.messages.every((one, index) => one === messages[index]))
    return known.answer;
  const parts = messages.flatMap((one) => one.parts);
  const answer = withoutUndefined({ ...message, parts, hidden: undefined, usage: usageOf(messages) });
  joined.set(message, { messages, answer });
  return answer;
}

/** What a view keeps for one answer. */
export const stateOf = (name: string, { message, viewState }: AnswerRow): Record<string, unknown> =>
  viewState.thread.stateOf(`${name} ${message.id} ${message.createdAt}`);
