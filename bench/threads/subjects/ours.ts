import type { AgentEvent, AgentSession, Message } from '../../../src/entries/index.ts';
import { asSubject } from '../page.ts';

/** Resolves once nothing is being written: a transaction waits for those before it. */
async function written(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  for (const { name = '' } of await indexedDB.databases()) {
    const request = indexedDB.open(name);
    await new Promise((resolve) => (request.onsuccess = resolve));
    const database = request.result;
    await new Promise((resolve) => (database.transaction(database.objectStoreNames).oncomplete = resolve));
    database.close();
  }
}

export const mount = asSubject(async (container) => {
  await import(new URL('dist/agent-ui-elements.js', location.href).href);
  const session = document.createElement('agent-session') as AgentSession;
  const stream = session.appendChild(document.createElement('agent-stream'));
  stream.style.height = `${container.clientHeight}px`;
  let deliver: (text?: string) => void;
  let onAsked: () => void;
  session.agent = async function* (): AsyncIterable<AgentEvent> {
    onAsked();
    for (let text; (text = await new Promise<string | undefined>((resolve) => (deliver = resolve)));)
      yield { type: 'text-delta', text };
  };
  return {
    load(said, subject) {
      if (subject !== 'ours') Object.assign(session, { persist: 'local', threadId: 'bench' });
      // `opening` gives up after a few seconds, which a busy machine can need for 100,000 messages.
      if (subject === 'ours-stored')
        return () =>
          new Promise((resolve) => {
            session.store.subscribe(() => session.store.getSnapshot().history.length && resolve(undefined));
            container.append(session);
          });
      container.append(session);
      const messages = said.map(({ role, text }, index): Message => ({
        id: `m${index}`,
        role,
        status: 'completed',
        parts: [{ type: 'text', text }],
      }));
      return async () => {
        await session.threads.opening;
        session.restore({ version: 1, id: 'bench', messages, state: {} });
        if (subject === 'ours-persist') await written();
      };
    },
    async ask(text) {
      await new Promise<void>((resolve) => {
        onAsked = resolve;
        void session.send(text);
      });
      if (session.persist) await written();
    },
    push: (text) => deliver(text),
    end: () => deliver(),
  };
});
