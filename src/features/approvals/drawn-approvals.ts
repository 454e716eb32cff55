import type { PartContext, Services } from '../../toolkit/messages.js';

/** What each card last drew of its approval. `key` names what the user has typed into it. */
export const drawnApprovals = new WeakMap<
  Element,
  [shown: Parameters<Services['approval']['render']>[0], context: PartContext, key: string]
>();
