import type { AgentEvent, AgentStore } from '../../toolkit/core.js';
import { threadPreviewOf, type ThreadInfo } from '../../toolkit/history.js';

/** These change how the open conversation is listed. */
export const LISTED_EVENTS: AgentEvent['type'][] = ['message', 'thread-update', 'run-end'];

export const latestFirst = (a: ThreadInfo, b: ThreadInfo): number => b.updatedAt - a.updatedAt;

/** The list with the open conversation as the store has it, which may be ahead of storage. */
export function withOpenThread(
  infos: readonly ThreadInfo[],
  store: AgentStore,
  fields: Partial<ThreadInfo>,
): ThreadInfo[] {
  const { id, title, history, hasEarlier, lastEventAt = 0 } = store.getSnapshot();
  const stored = infos.find((info) => info.id === id);
  const open = {
    id,
    title,
    preview: hasEarlier ? stored?.preview : threadPreviewOf(history),
    updatedAt: stored?.updatedAt ?? lastEventAt,
    ...fields,
  };
  return [open, ...infos.filter((info) => info !== stored)].sort(latestFirst);
}
