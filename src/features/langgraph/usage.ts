import { type AgentEvent, asRecord, asString, type JsonObject } from '../../toolkit/core.js';

const count = (reports: JsonObject[], name: string): number =>
  reports.reduce((total, report) => total + (Number(report[name]) || 0), 0);

/** Adds up the tokens of a run's model calls, those of its subagents too. */
export class Usage {
  readonly #reports = new Map<string, JsonObject>();
  /** Of the lead agent's latest call. A subagent has a context of its own. */
  #contextTokens?: number;
  #model?: string;

  /** Says what the run has taken so far. */
  get events(): AgentEvent[] {
    const reports = [...this.#reports.values()];
    const [inputTokens, outputTokens] = [count(reports, 'input_tokens'), count(reports, 'output_tokens')];
    const usage = { inputTokens, outputTokens, totalTokens: inputTokens + outputTokens };
    return usage.totalTokens ? [{ type: 'usage', usage, contextTokens: this.#contextTokens, model: this.#model }] : [];
  }

  /** Takes a message, or its last chunk. A later report for one message replaces the earlier. */
  note(id: string, { usage_metadata: given, response_metadata: metadata }: JsonObject, isLead: boolean): AgentEvent[] {
    if (!given) return [];
    const report = asRecord(given);
    this.#reports.set(id, report);
    this.#model = asString(asRecord(metadata).model_name);
    if (isLead) this.#contextTokens = count([report], 'input_tokens') + count([report], 'output_tokens');
    return this.events;
  }
}
