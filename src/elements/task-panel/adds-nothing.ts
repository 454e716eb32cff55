import type { AgentStore } from '../../core/store.js';
import type { Part, TaskPart } from '../../core/transcript.js';

const isAsking = (part?: Part): boolean => part?.type === 'tool' && part.status === 'waiting_confirmation';

/** Whether all that a task has to say, the thread shows without it: that a call waits, or that the run goes well. */
export function addsNothing(task: TaskPart, store: AgentStore | undefined): boolean {
  const { title, status, steps, error } = task;
  if (!store || steps.length || error) return false;
  if (status !== 'waiting_confirmation') return !title && status !== 'failed' && status !== 'canceled';
  const parts = store.getSnapshot().turn.flatMap((message) => message.parts);
  const above = parts.slice(0, parts.indexOf(task) + 1).findLast(({ type }) => type !== 'task');
  return title ? isAsking(above) : parts.some(isAsking);
}
