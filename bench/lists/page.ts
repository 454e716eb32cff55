// The page's side of the list benchmark. Each step resolves once its outcome has been painted.
import type { AgentEvent, AgentSession, Message, Part } from '../../src/entries/index.ts';
import { realFrame } from '../page/clock.ts';

const SENTENCE = 'The **limit** went up, retries are off by default, and old entries are kept for a week. ';
const SCOPE = JSON.stringify(['', '']);

let session: AgentSession;
let list: HTMLElement;
let onList: () => void;

const find = <T extends HTMLElement>(selector: string): T | null => list.shadowRoot?.querySelector(selector) ?? null;
const message = (id: string, role: Message['role'], part: Part): Message => ({
  id,
  role,
  status: 'completed',
  parts: [part],
});

async function until(isSo: () => unknown): Promise<void> {
  do await realFrame();
  while (!isSo());
}

function mount(tag: string, persist: boolean): void {
  session = Object.assign(document.createElement('agent-session'), { persist });
  list = session.appendChild(document.createElement(tag));
  list.style.cssText = 'width: 320px; height: 700px; overflow: auto';
  session.agent = async function* (): AsyncIterable<AgentEvent> {
    for (let step = 0; step < 100; step++) {
      yield { type: 'text-delta', text: SENTENCE };
      if (step % 10 === 0) onList?.();
      await realFrame();
    }
  };
  document.body.append(session);
}

function type(value: string): void {
  Object.assign(find('[part=search]') as HTMLElement, { value }).dispatchEvent(new InputEvent('input'));
}

const isSearching = (): unknown => find('.empty')?.textContent?.startsWith('Searching');

const entryOf = (tag: string, n: number): Part =>
  tag === 'agent-sources'
    ? { type: 'source', id: `s${n}`, url: `https://example.com/${n}`, title: `Page ${n}`, snippet: SENTENCE }
    : { type: 'tool', id: `c${n}`, name: 'look_up', status: 'completed', input: { n }, output: SENTENCE };

const steps = {
  /** Writes layout 1 itself, in one transaction. Every hundredth conversation has the word "needle". */
  async seed(size: number): Promise<void> {
    mount('div', true);
    await session.threads.opening;
    const request = indexedDB.open('agent-ui-elements');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction(['threads', 'messages'], 'readwrite');
    for (let n = 0; n < size; n++) {
      const id = crypto.randomUUID();
      const preview = `What changed in item ${n}?`;
      const texts = [preview, SENTENCE.repeat(20), 'And then?', SENTENCE.repeat(20) + (n % 100 === 9 ? 'needle' : '')];
      const head = { version: 1, id, state: {}, revision: id, length: 4, preview, updatedAt: Date.now() - n * 3.6e6 };
      transaction.objectStore('threads').put(head, [SCOPE, id]);
      texts.forEach((text, at) => {
        const said = message(`m${at}`, at % 2 ? 'assistant' : 'user', { type: 'text', text });
        transaction.objectStore('messages').put(said, [SCOPE, id, at]);
      });
    }
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  },
  async open(): Promise<void> {
    mount('agent-thread-list', true);
    await until(() => find('li'));
  },
  async answer(): Promise<void> {
    await session.threads.opening;
    await session.send('Go on.');
    await realFrame();
  },
  async keystroke(query: string): Promise<void> {
    type(query);
    await realFrame();
  },
  async firstMatch(query: string): Promise<void> {
    type(query);
    await until(() => find('li'));
  },
  restOfSearch: (): Promise<void> => until(() => !isSearching()),
  async search(query: string): Promise<void> {
    type(query);
    await steps.restOfSearch();
  },
  /** About two thousand rows, in forty frames. */
  async goDown(): Promise<void> {
    const scroller = find('.rows') ?? list;
    for (let step = 0; step < 40; step++) {
      scroller.scrollTop += 2500;
      await realFrame();
    }
  },
  async clear(): Promise<void> {
    await session.clearHistory();
    await realFrame();
  },
  /** A conversation with this many calls or sources, whose answer brings ten more. */
  async load([tag, size]: [string, number]): Promise<void> {
    mount('div', false);
    const messages = Array.from({ length: size }, (_, n) => message(`m${n}`, 'assistant', entryOf(tag, n)));
    session.restore({ version: 1, id: 'bench', messages, state: {} });
    onList = () => {
      const id = `new${size++}`;
      session.store.apply(
        tag === 'agent-sources'
          ? { type: 'source', id, url: `https://example.com/${id}` }
          : { type: 'tool-start', toolCallId: id, name: 'look_up' },
      );
    };
    await realFrame();
  },
  async show(tag: string): Promise<void> {
    const shown = document.createElement(tag);
    shown.style.cssText = list.style.cssText;
    list.replaceWith((list = shown));
    await until(() => find('li'));
  },
};

export type Steps = typeof steps;

await import(new URL('dist/agent-ui-elements.js', location.href).href);
Object.assign(window, { steps });
