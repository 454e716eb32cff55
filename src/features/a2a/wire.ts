// What a response leaves in its message, so that a later request, or a later page, can go on from it.
import {
  type AgentEvent,
  asRecord,
  asRecords,
  isRecord,
  type Json,
  type Message,
  toText,
  withoutUndefined,
} from '../../toolkit/core.js';
import { given } from './updates.js';

/** How much of an artifact is in the thread. */
export type Shown = {
  id: string;
  /** Whether its text is an answer or a document. It has neither until it has text. */
  form?: string;
  /** The length and the hash of its text. */
  length: number;
  hash: number;
  /** The hashes of its other parts. */
  others: number[];
};

export type Wire = {
  contextId?: string;
  taskId?: string;
  /** The message that the response answers. */
  sentId?: string;
  /** Where the task last waited for the user. The next response begins by repeating that status and those artifacts. */
  pause?: { status: number; artifacts: Shown[] };
  /** Whether it still waits there. */
  waits?: boolean;
};

/** FNV-1a. The hash of a text is the seed for what is appended to it. */
export function hashOf(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

const readShown = (list: Json | undefined): Shown[] =>
  asRecords(list).map(({ id, form, length, hash, others }) => ({
    id: toText(id),
    form: given(form),
    length: Number(length),
    hash: Number(hash),
    others: Array.isArray(others) ? others.map(Number) : [],
  }));

/** What the latest response among these messages left. */
export function wireIn(messages: readonly Message[]): Wire {
  const { contextId, taskId, sentId, pause, waits } = asRecord(messages.findLast(({ wire }) => wire?.a2a)?.wire?.a2a);
  return {
    contextId: given(contextId),
    taskId: given(taskId),
    sentId: given(sentId),
    pause: isRecord(pause) ? { status: Number(pause.status), artifacts: readShown(pause.artifacts) } : undefined,
    waits: waits === true,
  };
}

export const keep = (wire: Wire): AgentEvent => ({ type: 'message-start', wire: { a2a: withoutUndefined(wire) } });
