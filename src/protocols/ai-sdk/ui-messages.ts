import { agentError } from '../../core/errors.js';
import type { RunEnd } from '../../core/events.js';
import { copyJson, type JsonObject } from '../../core/json/json.js';
import { DEFAULT_LIMITS } from '../../core/limits.js';
import { withToolParts } from '../../core/reducers/mapped-history.js';
import { AgentStore } from '../../core/store/whole-store.js';
import type { Message, Part } from '../../core/transcript.js';
import { importMessages, readMessage } from './importer.js';

/** What is needed of the AI SDK's `UIMessage`. */
export interface UIMessageLike {
  id: string;
  role: string;
  parts: readonly { type: string; state?: string; toolCallId?: string }[];
}

/** As `useChat` gives them. */
export interface ChatState {
  status?: 'submitted' | 'streaming' | 'ready' | 'error';
  error?: Error;
}

const STOP: RunEnd = { type: 'run-end', status: 'interrupted' };

const asJson = (message: UIMessageLike): JsonObject => copyJson(message as unknown as JsonObject);

/**
 * The messages before a streaming assistant message, by the last of them, so that a token does not convert them again.
 */
const histories = new WeakMap<UIMessageLike, { from: readonly UIMessageLike[]; messages: Message[] }>();

function convert(messages: readonly UIMessageLike[]): Message[] {
  const limits = DEFAULT_LIMITS;
  // The copy drops the temporary store's keys, so that the elements identify messages by their ids.
  return copyJson(withToolParts(importMessages(messages.map(asJson), limits), { limits }));
}

function convertHistory(from: readonly UIMessageLike[]): Message[] {
  const last = from.at(-1);
  if (!last) return [];
  const known = histories.get(last);
  if (known?.from.length === from.length && known.from.every((message, index) => message === from[index]))
    return known.messages;
  const messages = convert(from);
  histories.set(last, { from, messages });
  return messages;
}

/** An assistant message that is still arriving or, with `end`, that broke off. */
function convertUnfinished(answer: UIMessageLike, end: RunEnd | undefined): Message[] {
  // When these things happened is not known.
  const store = new AgentStore({ now: () => undefined as unknown as number });
  readMessage(asJson(answer)).forEach(store.apply);
  if (end) store.apply(end);
  const arriving = new Set(answer.parts.map(({ state, toolCallId }) => state === 'input-streaming' && toolCallId));
  const mark = (part: Part): Part =>
    part.type === 'tool' && arriving.has(part.id) ? { ...part, status: 'streaming' } : part;
  return store
    .getTranscript()
    .messages.map((message) => (end ? message : { ...message, status: 'streaming', parts: message.parts.map(mark) }));
}

/** Turns the messages of `useChat` (AI SDK 6 or 7) into those that `agent-stream` shows. It changes none of them. */
export function toMessages(messages: readonly UIMessageLike[], { status = 'ready', error }: ChatState = {}): Message[] {
  const last = messages.at(-1);
  const answer = last?.role === 'assistant' ? last : undefined;
  const wasStopped = status === 'ready' && answer?.parts.some(({ state }) => state?.endsWith('streaming'));
  if (status === 'ready' && !wasStopped) return convert(messages);
  const failure: RunEnd = { type: 'run-end', status: 'failed', error: agentError(error?.message) };
  const end: RunEnd | undefined = wasStopped ? STOP : status === 'error' ? failure : undefined;
  return convertHistory(messages.slice(0, answer && -1)).concat(
    convertUnfinished(answer ?? { id: `${last?.id}-answer`, role: 'assistant', parts: [] }, end),
  );
}
