// Turns what a run says into store events. Most of it comes twice, as it is written and then in the graph's values.
import {
  type AgentEvent,
  asRecord,
  asRecords,
  type Json,
  type JsonObject,
  type Message,
  sameJson,
  toText,
} from '../../toolkit/core.js';
import {
  callsOf,
  type Content,
  contentOf,
  isInternal,
  kindOf,
  messagesIn,
  resultOf,
  sharedIn,
  speakerOf,
  textIn,
} from './content.js';
import { type Graph, Graphs, type Scope } from './graphs.js';
import { decodeInterrupt } from './interrupts.js';
import { endRows, holdRows, showRows } from './rows.js';
import { readMessages, turnsBetween, withoutSubagents } from './transcript.js';
import { Usage } from './usage.js';

/** A message that is being streamed. */
export interface Draft {
  id: string;
  graph: Graph;
  text: string;
  /** The calls whose input is complete. */
  calls: Set<string>;
  /** What the graph kept of it. */
  kept?: JsonObject;
}

export class Reply {
  readonly graphs = new Graphs();
  readonly #usage = new Usage();
  /** The shared state as it was last given. */
  state?: JsonObject;
  /** The interrupts so far, each with the innermost conversation that told of it. */
  readonly interrupts = new Map<Json | undefined, { interrupt: JsonObject; scope: Scope }>();
  readonly #drafts = new Map<string, Draft>();
  /** The lead's messages, as the graphs kept them. */
  readonly #kept = new Map<string, JsonObject>();
  #events: AgentEvent[] = [];

  /** `earlier` is the conversation before this response, and `after` the last message of it that the server has. */
  constructor(
    private earlier: readonly Message[],
    private readonly after: string | undefined,
    private readonly maxDepth: number,
  ) {
    this.graphs.root.scope.recall(earlier.slice(earlier.findLastIndex(({ role }) => role === 'user') + 1));
  }

  /** The events since the last call. */
  take(): AgentEvent[] {
    return this.#events.splice(0);
  }

  emit({ within }: Scope, event: AgentEvent): void {
    this.#events.push(within.length ? { ...event, within } : event);
  }

  /** The message with this id, which starts if it is new. There is none if it was shown whole already. */
  draft(graph: Graph, id: string, agent = graph.agent): Draft | undefined {
    const known = this.#drafts.get(id);
    if (known || graph.scope.seen.has(id)) return known;
    const draft = { id, graph, text: '', calls: new Set<string>() };
    this.#drafts.set(id, draft);
    this.#events.push(...showRows(graph));
    this.emit(graph.scope, { type: 'message-start', messageId: id, agent });
    return draft;
  }

  write(draft: Draft, part: Content): void {
    const { id: messageId, graph } = draft;
    if (part.type === 'file' || part.type === 'source') return this.emit(graph.scope, { ...part, messageId });
    if (part.type === 'text') draft.text += part.text;
    if (part.text) this.emit(graph.scope, { type: `${part.type}-delta`, messageId, text: part.text });
  }

  endText({ id: messageId, graph }: Draft): void {
    for (const type of ['reasoning-end', 'text-end'] as const) this.emit(graph.scope, { type, messageId });
  }

  startCall({ id: messageId, graph: { scope } }: Draft, toolCallId: string, name: string): void {
    scope.calls.set(toolCallId, {});
    this.emit(scope, { type: 'tool-start', messageId, toolCallId, name });
  }

  completeCall({ id: messageId, graph: { scope }, calls }: Draft, toolCallId: string, name: string, input: Json): void {
    if (calls.has(toolCallId)) return;
    calls.add(toolCallId);
    scope.calls.set(toolCallId, { input });
    this.emit(scope, { type: 'tool-input', messageId, toolCallId, name, input });
  }

  /** A task has begun to run a call. */
  runCall(task: string[], toolCallId: string): void {
    const { scope } = this.graphs.get(task.slice(0, -1));
    if (task.length) this.graphs.noteCall(task, toolCallId);
    const { isPaused, hasResult } = scope.calls.get(toolCallId) ?? {};
    if (isPaused && !hasResult)
      this.emit(scope, { type: 'tool-result', toolCallId, preliminary: true, withheld: true });
  }

  /** Takes a tool's message. */
  result(scope: Scope, message: JsonObject): void {
    const toolCallId = toText(message.tool_call_id);
    const call = scope.calls.get(toolCallId);
    if (!call || call.hasResult) return;
    call.hasResult = true;
    const output = resultOf(message);
    if (message.status === 'error') this.emit(scope, { type: 'tool-error', toolCallId, error: toText(output) });
    else
      this.emit(scope, {
        type: 'tool-result',
        toolCallId,
        ...(typeof output === 'string' ? { text: output } : { output }),
      });
  }

  interrupt(namespace: string[], interrupt: JsonObject): void {
    if (this.interrupts.has(interrupt.id)) return;
    const graph = this.graphs.get(namespace);
    this.#events.push(...holdRows(graph));
    this.interrupts.set(interrupt.id, { interrupt, scope: graph.scope });
  }

  /** Takes the state of a graph after one of its steps. */
  values(namespace: string[], values: Json | undefined): void {
    const { __interrupt__: interrupts, ...rest } = asRecord(values);
    for (const interrupt of asRecords(interrupts)) this.interrupt(namespace, interrupt);
    if (interrupts && !Object.keys(rest).length) return;
    const messages = messagesIn(values);
    const ids = messages.map(({ id }) => toText(id));
    const graph = this.graphs.get(namespace, { clue: textIn(contentOf(messages[0] ?? {})), given: ids });
    const isRoot = graph === this.graphs.root;
    if (!graph.hasStarted) {
      const start = (isRoot && ids.indexOf(this.after ?? '') + 1) || ids.length;
      for (const id of ids.slice(0, start)) graph.scope.seen.add(id);
      if (isRoot) this.#catchUp(messages);
    }
    graph.hasStarted = true;
    this.#events.push(...endRows(this.graphs, graph));
    for (const message of messages) this.#keep(graph, message);
    if (!isRoot || sameJson(this.state, sharedIn(values))) return;
    this.emit(graph.scope, { type: 'state-snapshot', state: (this.state = sharedIn(values)) });
  }

  /** Takes the tokens that a message, or a chunk of it, reports. */
  count({ id, graph }: Draft, message: JsonObject): void {
    for (const event of this.#usage.note(id, message, !graph.scope.within.length))
      this.emit(this.graphs.root.scope, event);
  }

  /** The run is over, and these interrupts are open. `asked` is what a breakpoint asks. */
  finish(open: JsonObject[], asked: AgentEvent[]): void {
    const { root } = this.graphs;
    this.#events.push(...endRows(this.graphs));
    // A graph that ends without keeping a message has no other answer than what was streamed.
    // Nor does a stream without the graph's values say what was kept.
    if (this.#kept.size || (root.hasStarted && open.length + asked.length)) this.#correct();
    this.#events.push(...asked);
    for (const interrupt of open) {
      const { scope = root.scope } = this.interrupts.get(interrupt.id) ?? {};
      for (const event of decodeInterrupt(interrupt)) this.emit(scope, event);
    }
  }

  #catchUp(stored: JsonObject[]): void {
    const prompt = this.earlier.at(-1);
    const missed = prompt?.role === 'user' ? turnsBetween(this.earlier, stored, this.maxDepth) : [];
    if (!missed.length) return;
    this.earlier = this.earlier.toSpliced(-1, 0, ...missed);
    this.#events.push({ type: 'messages-snapshot', messages: this.earlier.map(withoutSubagents) });
  }

  #keep(graph: Graph, message: JsonObject): void {
    const { scope } = graph;
    const id = toText(message.id);
    const kind = kindOf(message);
    const isNew = !scope.seen.has(id) && !isInternal(message);
    if (!scope.within.length && (isNew || this.#kept.has(id)) && kind !== 'human') this.#kept.set(id, message);
    const draft = this.#drafts.get(id) ?? (isNew && kind === 'ai' ? this.#adopt(graph, message) : undefined);
    if (draft) draft.kept = message;
    if (!isNew) return;
    scope.seen.add(id);
    if (kind === 'tool') this.result(scope, message);
    if (!draft) return;
    const agent = speakerOf(message);
    if (agent) this.emit(draft.graph.scope, { type: 'message-start', messageId: draft.id, agent });
    this.endText(draft);
    for (const { id, name, input = {} } of callsOf(message)) this.completeCall(draft, id, name, input);
    this.count(draft, message);
  }

  /** A node may keep a model's words in a message of its own making. Any other was not streamed, and is shown now. */
  #adopt(graph: Graph, message: JsonObject): Draft | undefined {
    const parts = contentOf(message);
    const text = textIn(parts);
    const isSame = (draft: Draft): boolean => !draft.kept && draft.graph.scope === graph.scope && draft.text === text;
    const streamed = text && [...this.#drafts.values()].find(isSame);
    if (streamed) return streamed;
    const draft = this.draft(graph, toText(message.id), speakerOf(message));
    if (draft) for (const part of parts) this.write(draft, part);
    return draft;
  }

  /** Drops what a model said for the graph's own use, as to choose a route, and shows what the graph has rewritten. */
  #correct(): void {
    const { scope } = this.graphs.root;
    const drafts = [...this.#drafts.values()].filter(({ graph }) => graph.scope === scope);
    const wrong = drafts.filter(({ id, text, kept }) => kept?.id !== id || textIn(contentOf(kept)) !== text);
    if (!wrong.length) return;
    // A snapshot spares text that is still open.
    for (const draft of wrong) this.endText(draft);
    const messages = [...this.earlier.map(withoutSubagents), ...readMessages([...this.#kept.values()], this.maxDepth)];
    this.emit(scope, { type: 'messages-snapshot', messages });
    // The message that had the run's tokens may be gone.
    for (const event of this.#usage.events) this.emit(scope, event);
  }
}
