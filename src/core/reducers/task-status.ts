import type { Conversation } from '../store/conversation.js';
import type { TaskEntry } from '../store/records.js';
import { isFinished, type Status, type Step } from '../transcript.js';

/** Gives every step under way the status that its task ended with. */
export function endSteps(steps: Step[], status: Status): Step[] {
  return steps.map((step) => ({
    ...step,
    ...((step.status === 'running' || step.status === 'waiting_confirmation') && { status }),
    ...(step.steps && { steps: endSteps(step.steps, status) }),
  }));
}

/** Without a status of its own, a task has the one that its steps add up to. */
export function statusOfSteps(steps: Step[]): Status {
  if (steps.every(({ status }) => status === 'pending')) return 'pending';
  if (!steps.every(({ status }) => isFinished(status))) return 'running';
  if (steps.every(({ status }) => status === 'canceled')) return 'canceled';
  return steps.some(({ status }) => status === 'failed') ? 'failed' : 'completed';
}

export function cancelTask(conversation: Conversation, entry: TaskEntry): void {
  if (isFinished(entry.part.status)) return;
  const steps = endSteps(entry.part.steps, 'canceled');
  // Whatever the agent says about it next decides whether it goes on.
  entry.derived = true;
  conversation.update(entry, { status: 'canceled', steps, finishedAt: conversation.now });
}
