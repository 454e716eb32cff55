import type { AgentStore } from '../../core/store.js';
import type { Step, TaskPart, ToolPart } from '../../core/transcript.js';

export const everyStep = (step: Step): Step[] => [step, ...(step.steps ?? []).flatMap(everyStep)];

/**
 * The calls that each step of a task names. Servers reuse ids, so each mention takes the next call with that id
 * after the task, or else the last one that it passed.
 */
export function callsOfSteps(task: TaskPart, store: AgentStore): Map<Step, ToolPart[]> {
  const steps = everyStep(task);
  const queues = new Map(steps.flatMap(({ toolCallIds = [] }) => toolCallIds.map((id) => [id, [] as ToolPart[]])));
  const passed = new Map<string, ToolPart>();
  let isAfter = false;
  for (const { parts } of queues.size ? store.getSnapshot().messages : []) {
    for (const part of parts) {
      isAfter ||= part === task;
      if (part.type !== 'tool' || part.name === task.tool || !queues.has(part.id)) continue;
      if (isAfter) queues.get(part.id)?.push(part);
      else passed.set(part.id, part);
    }
  }
  const take = (id: string): ToolPart | [] => {
    const call = queues.get(id)?.shift() ?? passed.get(id);
    if (call) passed.set(id, call);
    return call ?? [];
  };
  return new Map(steps.map((step) => [step, (step.toolCallIds ?? []).flatMap(take)]));
}
