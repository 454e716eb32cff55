import { ownError } from '../../core/errors.js';
import { isFinished } from '../../core/transcript.js';
import type { AgentClient } from '../client.js';
import type { RunResult } from '../options.js';

/** Marks a task canceled, and stops the run if that is working on it or waiting for it. */
export function cancelTask(client: AgentClient, id: string): void {
  const { store } = client;
  const task = store.getPart('task', id);
  if (!task || isFinished(task.status)) return;
  const isInRun = store.isInHand(id) || task.status === 'waiting_confirmation';
  store.apply({ type: 'task-cancel', id });
  if (isInRun) client.stop();
}

/** Goes on with the run that a task ended with, or else asks the agent in a new message, so that nothing is undone. */
export function retryTask(client: AgentClient, id: string, prompt?: string): Promise<RunResult> {
  const { store } = client;
  const task = store.getPart('task', id);
  if (task?.status !== 'failed' && task?.status !== 'canceled') {
    return Promise.resolve({ status: 'failed', error: ownError('not_retryable', { id }) });
  }
  const status = store.getSnapshot().turn.at(-1)?.status;
  if (!store.isInHand(id) || (status !== 'failed' && status !== 'interrupted')) {
    return client.send(prompt ?? `Try this again: ${task.title || task.id}`);
  }
  store.apply({ type: 'task-retry', id });
  return client.retry();
}
