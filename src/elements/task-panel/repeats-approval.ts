import type { AgentStore } from '../../core/store.js';
import type { TaskPart } from '../../core/transcript.js';

/** Whether all that a task has to say is that the call right above it waits for approval. */
export function repeatsApproval(task: TaskPart, store: AgentStore | undefined): boolean {
  if (!store || task.status !== 'waiting_confirmation' || task.steps.length || task.error) return false;
  const parts = store.getSnapshot().turn.flatMap((message) => message.parts);
  const above = parts.slice(0, parts.indexOf(task) + 1).findLast(({ type }) => type !== 'task');
  return above?.type === 'tool' && above.status === 'waiting_confirmation';
}
