import type { AgentStore } from '../../core/store/store.js';
import type { Part, TaskPart } from '../../core/transcript.js';

const isAsking = (part?: Part): boolean => part?.type === 'tool' && part.status === 'waiting_confirmation';

const wasNotAllowed = (part?: Part): boolean =>
  part?.type === 'tool' && Boolean(part.approval) && (part.status === 'denied' || part.status === 'canceled');

/**
 * Whether all that a task has to say, the thread shows without it: that a call waits, that it was denied or stopped, or
 * that the run goes well.
 */
export function addsNothing(task: TaskPart, store: AgentStore | undefined): boolean {
  const { title, status, steps, error } = task;
  if (!store || steps.length || error) return false;
  if (status !== 'waiting_confirmation' && status !== 'canceled') return !title && status !== 'failed';
  const { history, turn } = store.getSnapshot();
  const parts = (status === 'canceled' ? history.concat(turn) : turn).flatMap((message) => message.parts);
  const above = parts.slice(0, parts.indexOf(task) + 1).findLast(({ type }) => type !== 'task');
  if (status === 'canceled') return !title && wasNotAllowed(above);
  return title ? isAsking(above) : parts.some(isAsking);
}
