// Tells where a subgraph's words belong. An event's namespace has a segment `node:task` for each task that leads to it.
import { asRecord, asString, type Json, type JsonObject, type Message } from '../../toolkit/core.js';

interface Call {
  input?: Json;
  /** An earlier response left it without a result, so its card stands still. */
  isPaused?: boolean;
  hasResult?: boolean;
  hasGraph?: boolean;
}

/** The conversation of the lead agent or of one subagent. */
export class Scope {
  readonly calls = new Map<string, Call>();
  /** The ids of the messages that need not be shown again. */
  readonly seen = new Set<string>();
  readonly #inner = new Map<string, Scope>();

  constructor(readonly within: string[] = []) {}

  /** The conversation of the subagent that this call started. */
  inner(callId: string): Scope {
    const scope = this.#inner.get(callId) ?? new Scope([...this.within, callId]);
    this.#inner.set(callId, scope);
    return scope;
  }

  /** Takes note of the calls that earlier responses made, since this one may go on with them. */
  recall(messages: readonly Message[]): void {
    for (const part of messages.flatMap(({ parts }) => parts)) {
      if (part.type !== 'tool') continue;
      this.calls.set(part.id, { input: part.input, isPaused: part.status === 'pending' || part.status === 'canceled' });
      if (part.messages) this.inner(part.id).recall(part.messages);
    }
  }
}

export interface Graph {
  scope: Scope;
  /** Who speaks, until a message names its writer. */
  agent?: string;
  /** It has given its first values, which are its input. */
  hasStarted?: boolean;
  /** The made-up call that holds it, where it has a conversation of its own and no call started it. */
  row?: { id: string; parent: Graph; state: 'unshown' | 'shown' | 'held' | 'ended' };
}

/** What is known of a subgraph when it first appears. */
export interface Hints {
  /** Its agent's name, or its first message. A call that started it is likely to have either in its input. */
  clue?: string;
  /** The ids of the messages that it was given. */
  given?: string[];
}

export const nodeOf = (segment = ''): string => segment.split(':')[0] ?? '';
const keyOf = (namespace: string[]): string => namespace.join('|');

export class Graphs {
  readonly root: Graph = { scope: new Scope() };
  readonly #graphs = new Map<string, Graph>([['', this.root]]);
  /** The calls that each task runs. */
  readonly #tasks = new Map<string, string[]>();

  get all(): Iterable<Graph> {
    return this.#graphs.values();
  }

  noteCall(task: string[], callId: string): void {
    const key = keyOf(task);
    this.#tasks.set(key, [...(this.#tasks.get(key) ?? []), callId]);
  }

  /** The graph that a task runs in. A model that a tool calls by itself counts as that call's subagent. */
  ofTask(task: string[], hints?: Hints): Graph {
    return this.get(this.#tasks.has(keyOf(task)) ? task : task.slice(0, -1), hints);
  }

  get(namespace: string[], hints: Hints = {}): Graph {
    const key = keyOf(namespace);
    const graph = this.#graphs.get(key) ?? this.#place(namespace, hints);
    this.#graphs.set(key, graph);
    return graph;
  }

  #place(namespace: string[], { clue, given }: Hints): Graph {
    // A task's further subgraphs have a number after its segment.
    const task = /^\d+$/.test(namespace.at(-1) ?? '') ? namespace.slice(0, -1) : namespace;
    const parent = this.get(task.slice(0, -1));
    const { calls, seen } = parent.scope;
    const node = nodeOf(task.at(-1));
    const ids = this.#tasks.get(keyOf(task)) ?? (node === 'tools' ? [...calls.keys()] : []);
    const open = ids.filter((id) => calls.has(id) && !calls.get(id)?.hasResult);
    const free = open.filter((id) => !calls.get(id)?.hasGraph);
    const inputOf = (id: string): JsonObject => asRecord(calls.get(id)?.input);
    const callId = free.find((id) => clue && Object.values(inputOf(id)).includes(clue)) ?? free[0] ?? open[0];
    if (callId !== undefined) {
      calls.set(callId, { ...calls.get(callId), hasGraph: true });
      return { scope: parent.scope.inner(callId), agent: asString(inputOf(callId).subagent_type) };
    }
    // A subgraph that was given the conversation speaks in it.
    if (!given || !seen.size || given.some((id) => seen.has(id))) return { ...parent, agent: node, hasStarted: false };
    const id = keyOf(namespace);
    return { scope: parent.scope.inner(id), agent: node, row: { id, parent, state: 'unshown' } };
  }
}
