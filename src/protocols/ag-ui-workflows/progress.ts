import type { AgentEvent, StepUpdate } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';
import { asId, asRecord, asString, type JsonObject } from '../../core/json/json.js';

/** Makes a task of one run's steps. */
export class RunSteps {
  #id = newId();
  #steps: StepUpdate[] = [];

  start(title: string): AgentEvent[] {
    this.#steps = [...this.#steps, { id: String(this.#steps.length + 1), title, status: 'running' }];
    return this.#report('running');
  }

  finish(title: string): AgentEvent[] {
    const open = this.#steps.findLast((step) => step.title === title && step.status === 'running');
    this.#steps = this.#steps.map((step) => (step === open ? { ...step, status: 'completed' } : step));
    return this.#report('running');
  }

  end(): AgentEvent[] {
    return this.#report('completed');
  }

  #report(status: string): AgentEvent[] {
    return this.#steps.length ? [{ type: 'task', task: { id: this.#id, status, steps: this.#steps } }] : [];
  }
}

/** A subagent is a task. Its end is not the end of the run. */
export function decodeSubagent(frame: JsonObject): AgentEvent[] {
  const id = asId(frame.subagentRunId);
  if (!id) return [];
  if (frame.type === 'SUBAGENT_STARTED')
    return [{ type: 'task', task: { id, title: asString(frame.name), status: 'running' } }];
  if (frame.type === 'SUBAGENT_ERROR')
    return [{ type: 'task', task: { id, status: 'failed', error: asString(frame.message) } }];
  const status = asRecord(frame.outcome).type === 'suspended' ? 'waiting_confirmation' : 'completed';
  return [{ type: 'task', task: { id, status } }];
}
