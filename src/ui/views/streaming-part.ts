import { hasEnded } from '../../core/store/records.js';
import type { Message, Part } from '../../core/transcript.js';

const isOutput = ({ type }: Part): boolean => type === 'text' || type === 'reasoning' || type === 'tool';

/** The text or reasoning that is being written in a message: its latest output, if that is still open. */
export function streamingPartOf(message: Message | undefined): Part | undefined {
  const last = message?.status === 'streaming' ? message.parts.findLast(isOutput) : undefined;
  return last && last.type !== 'tool' && !hasEnded(last) ? last : undefined;
}

/** The latest message with output in it. Messages after it only report things, such as an activity. */
export function latestWithOutput(messages: readonly Message[]): Message | undefined {
  return messages.findLast(({ role, parts }) => role !== 'assistant' || parts.some(isOutput));
}
