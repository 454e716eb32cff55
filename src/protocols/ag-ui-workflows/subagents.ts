import { agentError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { asId, asRecord, asString, type Json, type JsonObject, pick } from '../../core/json/json.js';
import { isFinished, type Message, type ToolPart } from '../../core/transcript.js';
import { newId } from '../../core/util/ids.js';
import { nestByRun, runIdOf } from './snapshots.js';

/** Who gave an event. */
interface Speaker {
  /** The calls that lead to it. The lead agent has none. */
  within: string[];
  agent?: string;
  subagentRunId?: string;
  /** No call started it, so the one that holds it is ours. */
  hasOwnCall?: boolean;
  /** Another start with its id is a new subagent. */
  isOver?: boolean;
}

const from = (within: string[], events: AgentEvent[]): AgentEvent[] =>
  within.length ? events.map((event) => ({ ...event, within })) : events;

/** Gives each event of one response to the agent that it came from. */
export class Subagents {
  readonly #runs = new Map<Json | undefined, Speaker>();
  /** By message id, since only a message's first event has to say whose it is. */
  readonly #authors = new Map<Json | undefined, Speaker>();
  readonly #callers = new Map<Json | undefined, string[]>();
  /** LangGraph names no subagent. It runs each call in a namespace, and a subgraph below that. */
  readonly #callsByNamespace = new Map<string, string>();

  /** A subagent that waited for an answer goes on in a later response. */
  constructor(messages: Message[]) {
    this.#remember(messages, []);
  }

  #remember(messages: Message[] = [], within: string[], call?: ToolPart): void {
    const state = call && { hasOwnCall: !call.name, isOver: isFinished(call.status) };
    for (const message of messages) {
      const speaker = { within, ...state, agent: message.agent, subagentRunId: runIdOf(message) };
      if (within.length && speaker.subagentRunId) this.#runs.set(speaker.subagentRunId, speaker);
      if (within.length) this.#authors.set(message.id, speaker);
      for (const part of message.parts)
        if (part.type === 'tool') this.#remember(part.messages, [...within, part.id], part);
    }
  }

  /** The events of a frame or an interrupt, in the conversation of whoever gave it. */
  place(frame: JsonObject, events: AgentEvent[]): AgentEvent[] {
    const speaker = this.#speakerOf(frame);
    const { within, agent } = speaker;
    if (frame.type === 'TOOL_CALL_START') this.#callers.set(frame.toolCallId, within);
    if (!within.length && !agent) return events;
    const signed = events.flatMap((event): AgentEvent[] => {
      const messageId = 'messageId' in event && event.messageId;
      const author = this.#authors.get(messageId);
      if (!messageId || (author?.within.join() === within.join() && !author.isOver)) return [event];
      this.#authors.set(messageId, speaker);
      const start = event.type === 'message-start' ? event : undefined;
      const wire = pick({ subagentRunId: speaker.subagentRunId }, 'subagentRunId');
      return [{ type: 'message-start', messageId, role: start?.role, agent, wire }, event];
    });
    return from(within, signed);
  }

  #speakerOf(frame: JsonObject): Speaker {
    const subagentRunId = asId(frame.subagentRunId);
    if (subagentRunId && !this.#runs.has(subagentRunId))
      this.#runs.set(subagentRunId, { within: [subagentRunId], subagentRunId, hasOwnCall: true });
    if (subagentRunId) return this.#runs.get(subagentRunId) as Speaker;
    const { metadata, data } = asRecord(frame.rawEvent ?? frame.event);
    const { langgraph_checkpoint_ns: namespace, lc_agent_name: agent } = asRecord(metadata);
    if (typeof namespace !== 'string') {
      const author = /_START$/.test(frame.type as string)
        ? undefined
        : this.#authors.get(frame.messageId ?? frame.entityId);
      return author ?? { within: [] };
    }
    const input = asRecord(asRecord(data).input);
    const callId = asId(asRecord(input.lg_tool_call ?? input.tool_call).id);
    const within = [...namespace.matchAll(/\|/g)].flatMap(
      ({ index }) => this.#callsByNamespace.get(namespace.slice(0, index)) ?? [],
    );
    // A subgraph gets the state of its call's node, with that call still in it.
    if (callId && !within.includes(callId)) this.#callsByNamespace.set(namespace, callId);
    return { within, agent: asId(agent) };
  }

  start(frame: JsonObject): AgentEvent[] {
    const subagentRunId = asId(frame.subagentRunId);
    const known = this.#runs.get(subagentRunId);
    if (!subagentRunId || (known && !known.isOver)) return [];
    const callId = asId(frame.parentToolCallId);
    const outer = this.#runs.get(frame.parentSubagentRunId)?.within ?? this.#callers.get(callId) ?? [];
    const toolCallId = callId ?? subagentRunId;
    const [within, agent] = [[...outer, toolCallId], asId(frame.name)];
    this.#runs.set(subagentRunId, { within, agent, subagentRunId, hasOwnCall: !callId });
    const input = pick(frame, 'description') ?? {};
    return [
      ...from(outer, callId ? [] : [{ type: 'tool-input', toolCallId, name: '', input }]),
      { type: 'message-start', within, agent, wire: { subagentRunId } },
    ];
  }

  /** The end of a subagent is not the end of the run. A real call gets its result from the server. */
  finish(frame: JsonObject): AgentEvent[] {
    const speaker = this.#speakerOf(frame);
    const { within, agent, hasOwnCall } = speaker;
    speaker.isOver = asRecord(frame.outcome).type !== 'suspended';
    const call = { toolCallId: within.at(-1) ?? '', within: within.slice(0, -1) };
    if (frame.type === 'SUBAGENT_FINISHED') {
      const { result: output } = frame;
      return hasOwnCall && speaker.isOver
        ? [{ type: 'tool-result', ...call, output, withheld: output === undefined }]
        : [];
    }
    const error = agentError(asString(frame.message), asId(frame.code));
    if (hasOwnCall) return [{ type: 'tool-error', ...call, error: error.message }];
    const message: Message = { id: newId(), role: 'assistant', status: 'failed', parts: [], agent, error };
    return within.length ? [{ type: 'message', within, message }] : [];
  }

  /** A snapshot has every agent's messages in one list. */
  split(messages: Message[]): AgentEvent[] {
    const byRun = new Map([...this.#runs.values()].map(({ within }) => [within.join(), [] as Message[]]));
    const rest = messages.filter((message) => {
      const speaker = this.#authors.get(message.id) ?? this.#runs.get(runIdOf(message));
      if (!speaker?.within.length) return true;
      message.agent ??= speaker.agent;
      byRun.get(speaker.within.join())?.push(message);
      return false;
    });
    const nested = [...this.#runs.values()].flatMap(({ within }): AgentEvent[] => {
      const messages = byRun.get(within.join()) ?? [];
      // What the server has dropped stays on show, but does not go back to it.
      const wire = { omitsMessages: !messages.length || undefined };
      const note: AgentEvent = {
        type: 'tool-wire',
        within: within.slice(0, -1),
        toolCallId: within.at(-1) ?? '',
        wire,
      };
      return messages.length ? [note, { type: 'messages-snapshot', within, messages }] : [note];
    });
    const lead = nestByRun(rest);
    this.#remember(lead, []);
    return [{ type: 'messages-snapshot', messages: lead }, ...nested];
  }
}
