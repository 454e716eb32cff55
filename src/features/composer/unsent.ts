import { type AgentStore, asString } from '../../toolkit/core.js';
import type { Picked } from './mention-ids.js';
import type { Context } from './composer.js';
import { Queue } from './queue/queue.js';
import { type Format, Shelf } from './shelf.js';

/** What waits to be sent, beside the draft's text and files. It belongs to a store, since composers come and go. */
export interface Unsent {
  quotes: Shelf<string>;
  mentions: Shelf<Picked>;
  queue: Queue;
}

const MENTIONS: Format<Picked> = {
  key: 'mentions',
  read: ({ id, label }) => (asString(id) && asString(label) ? ({ id, label } as Picked) : undefined),
};

const byStore = new WeakMap<AgentStore, Unsent>();

export function unsentOf({ session, viewState }: Context): Unsent {
  const { store } = session;
  const unsent = byStore.get(store) ?? {
    quotes: new Shelf<string>(store, viewState),
    mentions: new Shelf(store, viewState, MENTIONS),
    queue: new Queue(session, viewState),
  };
  byStore.set(store, unsent);
  // A framework may have mounted another element with the same store.
  unsent.queue.session = session;
  return unsent;
}
