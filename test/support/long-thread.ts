// Long conversations, and what a reader sees of them.
import { deep, deepAll, drawn } from './dom.js';
import { CHAT, mount, transcript } from './page.js';

export const said = (
  index,
  text = `Message ${index}.${'\n\nSome more words that wrap in a narrow view. '.repeat(index % 2 ? index % 7 : 0)}`,
) => ({
  id: `m${index}`,
  role: index % 2 ? 'assistant' : 'user',
  status: 'completed',
  parts: [{ type: 'text', text }],
});

export const messagesOf = (count, changes = {}) =>
  Array.from({ length: count }, (_, index) => ({ ...said(index), ...changes[index] }));

export const PAGE =
  '<agent-session src="/agent"><h1>Above</h1><agent-stream></agent-stream><p>Below</p></agent-session>';

export async function settled() {
  for (let frame = 0; frame < 2; frame++) await drawn();
}

export function reader(session, scroller = deep(session, '.scroller')) {
  const isPage = scroller === document.scrollingElement;
  const edge = () => (isPage ? 0 : scroller.getBoundingClientRect().top);
  const topOf = (element) => element.getBoundingClientRect().top - edge();
  const numberOf = (element) => Number(/Message (\d+)/.exec(element.textContent)?.[1]);
  const rows = () => deepAll(session, '.message');
  const inView = () =>
    rows().filter((row) => row.getBoundingClientRect().bottom > edge() && topOf(row) < scroller.clientHeight);
  const scrollTo = async (top) => {
    scroller.scrollTop = top;
    await settled();
  };
  return { scroller, topOf, numberOf, rows, inView, scrollTo, shown: () => inView().map(numberOf) };
}

export async function opened(messages, markup = CHAT, ...replies) {
  const mounted = await mount(markup, ...replies);
  mounted.session.restore({ ...transcript(), messages });
  await settled();
  return { ...mounted, ...reader(mounted.session, markup === PAGE ? document.scrollingElement : undefined) };
}

/** A host's store with one conversation, in pages of 100. `beforePage` runs before each earlier one is given. */
export function pagedStorage(all, beforePage) {
  const head = { version: 1, id: 't', state: {}, length: all.length, updatedAt: 1, revision: 'r' };
  return {
    list: async () => [head],
    save: async () => {},
    delete: async () => {},
    load: async (_, before = all.length) => {
      if (before < all.length) await beforePage?.();
      return { head, start: before - 100, messages: all.slice(before - 100, before) };
    },
  };
}
