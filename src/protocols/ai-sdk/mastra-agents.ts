// With `includeSubAgentMetadata`, Mastra reports all that a subagent has done so far, each time that it does more.
import type { AgentEvent } from '../../core/events.js';
import { asId, asRecord, asRecords, type Json, type JsonObject, toText } from '../../core/json/json.js';

/** Turns those reports into the events that are new in each. */
export class MastraAgents {
  /** The lead agent's calls whose subagents were reported. */
  readonly callIds = new Set<Json | undefined>();
  /** By run: how much of each text has been passed on, and which calls and outcomes. */
  readonly #passed = new Map<string, number>();

  decode({ id, data, ancestry }: JsonObject): AgentEvent[] {
    const within = asRecords(ancestry).flatMap(({ toolCallId }) => asId(toolCallId) ?? []);
    if (!within.length) return [];
    this.callIds.add(within[0]);
    const { reasoning, text, toolCalls, toolResults, toolErrors } = asRecord(data);
    /** Notes how far something has come, and gives how far it had come before. */
    const advance = (name: string, to: number): number => {
      const from = this.#passed.get(`${toText(id)} ${name}`) ?? 0;
      this.#passed.set(`${toText(id)} ${name}`, to);
      return from;
    };
    const growth = (type: 'text-delta' | 'reasoning-delta', whole: string): AgentEvent[] => {
      const text = whole.slice(advance(type, whole.length));
      return text ? [{ type, text }] : [];
    };
    // Each step starts these lists afresh.
    const added = (name: string, list: Json | undefined): (JsonObject & { toolCallId: string })[] =>
      asRecords(list)
        .slice(advance(name, asRecords(list).length))
        .map((item) => ({ ...item, toolCallId: toText(item.toolCallId) }));
    const events: AgentEvent[] = [
      ...growth('reasoning-delta', Array.isArray(reasoning) ? reasoning.map((piece) => toText(piece)).join('') : ''),
      ...growth('text-delta', toText(text)),
      ...added('calls', toolCalls).map(({ toolCallId, toolName, args }): AgentEvent => ({
        type: 'tool-input',
        toolCallId,
        name: toText(toolName),
        input: args ?? {},
        wire: { providerExecuted: true },
      })),
      ...added('results', toolResults).map(({ toolCallId, result }): AgentEvent => ({
        type: 'tool-result',
        toolCallId,
        output: result,
      })),
      ...added('errors', toolErrors).map(({ toolCallId, errorText }): AgentEvent => ({
        type: 'tool-error',
        toolCallId,
        error: toText(errorText),
      })),
    ];
    return events.map((event) => ({ ...event, within }));
  }
}
