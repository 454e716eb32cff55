import type { AgentEvent, StepUpdate } from '../../core/events.js';
import { newId } from '../../core/util/ids.js';

/** The nodes of LangGraph's ready-made agents and of their middleware, which mean nothing to a reader. */
const INTERNAL_STEP = /^(__\w+__|agent|tools|model(_request)?|(pre|post)_model_hook|.+\.(before|after)_(agent|model))$/;

/** Makes a task of one run's steps. */
export class RunSteps {
  #id = newId();
  #steps: StepUpdate[] = [];

  start(title: string): AgentEvent[] {
    if (INTERNAL_STEP.test(title)) return [];
    this.#steps = [...this.#steps, { id: String(this.#steps.length + 1), title, status: 'running' }];
    return this.#report('running');
  }

  finish(title: string): AgentEvent[] {
    const open = this.#steps.findLast((step) => step.title === title && step.status === 'running');
    if (!open) return [];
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
