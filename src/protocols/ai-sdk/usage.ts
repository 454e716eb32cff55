import type { AgentEvent } from '../../core/events.js';
import { asRecord, type JsonObject } from '../../core/json/json.js';
import { usageEvents } from '../shared/reading.js';

/** The format has no field for tokens or the model, so servers put them in metadata: for each step, at the end, or both. */
export class UsageReader {
  /** The latest step that has started, from 0. Its figures come before its `finish-step` or, up to version 6, after. */
  step = 0;
  finishedSteps = 0;
  readonly #steps = new Map<number, JsonObject>();
  #total: JsonObject = {};

  read(metadata: JsonObject, isFinish: boolean): AgentEvent[] {
    const { totalUsage, usage = metadata, model, modelId } = metadata;
    const report = asRecord(usage);
    const isTotal = (isFinish && !totalUsage) || (this.finishedSteps > this.step && this.#steps.has(this.step));
    if (usageEvents([report]).length) {
      if (isTotal) this.#total = report;
      else this.#steps.set(this.step, report);
    }
    this.#total = asRecord(totalUsage ?? this.#total);
    return usageEvents([this.#total], model ?? modelId, [...this.#steps.values()]);
  }
}
