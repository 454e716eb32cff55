import type { Message } from '../../../src/entries/index.ts';
import { scriptedAgent } from '../../page/agent.ts';
import { createChat, loadBuiltFile, messagesIn } from '../../page/chat.ts';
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

export const mount = asSubject(async (container, answer) => {
  await loadBuiltFile();
  const agent = scriptedAgent(answer);
  const chat = createChat(agent);
  return {
    ...agent,
    output: () => messagesIn(chat),
    isPrompt: true,
    load(said, subject) {
      if (subject !== 'ours') Object.assign(chat, { persist: 'local', threadId: 'bench' });
      // `opening` gives up after a few seconds, which a busy machine can need for 100,000 messages.
      if (subject === 'ours-stored')
        return () =>
          new Promise((resolve) => {
            chat.store.subscribe(() => chat.store.getSnapshot().history.length && resolve(undefined));
            container.append(chat);
          });
      const messages = said.map(({ role, text }, index): Message => ({
        id: `m${index}`,
        role,
        status: 'completed',
        parts: [{ type: 'text', text }],
      }));
      return async () => {
        // Like the peers, it is first drawn while the clock runs.
        container.append(chat);
        await chat.threads.opening;
        chat.restore({ version: 1, id: 'bench', messages, state: {} });
        if (subject === 'ours-persist') await written();
      };
    },
    async ask(text) {
      void chat.send(text);
      await agent.asked;
      if (chat.persist) await written();
    },
  };
});
