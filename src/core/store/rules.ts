import type { AgentEvent, EventOf } from '../events.js';
import type { Json } from '../json/json.js';
import { peek, prefetch } from '../registry/loadable.js';
import { lookup } from '../registry/registry.js';
import type { DataPart, Message } from '../transcript.js';
import type { Conversation } from './conversation.js';
import type { CallEntry, MessageRecord } from './records.js';

export type Reducer<E> = (conversation: Conversation, event: E) => void;

// What an event shows about the agent. Each level includes the one before.
/** Nothing: it can come from this side. */
export const NOTHING = 0;
/** The agent has begun to respond, so it has the request. */
export const RESPONDING = 1;
/** The model has gone on to other output, so the artifact that it was writing is complete. */
export const MOVED_ON = 2;

export type Rule<E> = [shows: typeof NOTHING | typeof RESPONDING | typeof MOVED_ON, reducer?: Reducer<E>];

export type Rules<T extends AgentEvent['type']> = { [N in T]: Rule<EventOf<N>> };

/** The events that no plain answer has. */
export type RareType =
  | 'messages-snapshot'
  | 'earlier-messages'
  | 'branch'
  | 'retry'
  | 'reply-reset'
  | 'task'
  | 'task-cancel'
  | 'task-retry'
  | 'artifact'
  | 'artifact-edit'
  | 'data-patch'
  | 'file-remove'
  | 'state-patch';

/** What a plain answer never runs. Only the lazy entry is ever without it, and its store then waits. */
export interface RareReducers {
  rules: Rules<RareType>;
  mapCall: Reducer<CallEntry>;
  adoptCall: Reducer<CallEntry>;
  applyAsUpdate(conversation: Conversation, part: DataPart, getOwner: () => MessageRecord, before?: Json): boolean;
  appendRestored: (conversation: Conversation, messages: Message[], event: EventOf<'restore'>) => void;
}

declare module '../registry/registry.js' {
  interface Services {
    reducers: RareReducers;
  }
}

export const rareReducers = (): RareReducers | undefined => peek(lookup('services', 'reducers'));

export const prefetchReducers = (): void => void prefetch(lookup('services', 'reducers'));
