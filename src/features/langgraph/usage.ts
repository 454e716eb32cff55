import { type AgentEvent, asRecord, asString, type JsonObject } from '../../toolkit/core.js';

/** Adds up the tokens of a run's model calls, those of its subagents too. */
export class Usage {
  readonly #reports = new Map<string, JsonObject>();

  /** Takes a message, or its last chunk. A later report for one message replaces the earlier. */
  note(id: string, { usage_metadata: report, response_metadata: metadata }: JsonObject): AgentEvent[] {
    if (!report) return [];
    this.#reports.set(id, asRecord(report));
    const sum = (name: string): number =>
      [...this.#reports.values()].reduce((total, counts) => total + (Number(counts[name]) || 0), 0);
    const [inputTokens, outputTokens] = [sum('input_tokens'), sum('output_tokens')];
    const usage = { inputTokens, outputTokens, totalTokens: inputTokens + outputTokens };
    return usage.totalTokens ? [{ type: 'usage', usage, model: asString(asRecord(metadata).model_name) }] : [];
  }
}
