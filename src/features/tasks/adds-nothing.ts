import type { AgentStore, Part, TaskPart } from '../../toolkit/core.js';

const awaitsApproval = (part?: Part): boolean => part?.type === 'tool' && part.status === 'waiting_confirmation';

const wasNotAllowed = (part?: Part): boolean =>
  part?.type === 'tool' && Boolean(part.approval) && (part.status === 'denied' || part.status === 'canceled');

/**
 * Whether a task only repeats what the thread shows anyway: that a call waits, that it was denied or stopped, or that
 * the run is going well.
 */
export function addsNothing(task: TaskPart, store: AgentStore | undefined): boolean {
  const { title, status, steps, error } = task;
  if (!store || steps.length || error) return false;
  if (status !== 'waiting_confirmation' && status !== 'canceled') return !title && status !== 'failed';
  const { history, turn } = store.getSnapshot();
  const parts = (status === 'canceled' ? history.concat(turn) : turn).flatMap((message) => message.parts);
  const above = parts.slice(0, parts.indexOf(task) + 1).findLast(({ type }) => type !== 'task');
  if (status === 'canceled') return !title && wasNotAllowed(above);
  return title ? awaitsApproval(above) : parts.some(awaitsApproval);
}
