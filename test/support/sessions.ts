// Sessions without a page.
import '../../src/entries/eager/session.js';
import { Session } from '../../src/session/session.js';
import { backend } from './backend.js';

export * from './memory.js';

/** A session that is not in a page yet. Tabs of one test hear each other. */
export function session(t, settings, ...replies) {
  const { fetch, requests, gets, resumed } = backend(...replies);
  const host = { src: 'http://agent.test/chat', protocol: 'ai-sdk', persistKey: t.name, fetch, ...settings };
  const owner = new Session(host);
  const { threads } = owner;
  const client = owner.client.loaded;
  t.after(() => owner.close());
  return { host, session: owner, client, threads, requests, gets, resumed, store: client.store };
}

export async function opened(...given) {
  const chat = session(...given);
  chat.threads.configure();
  await chat.threads.opening;
  return chat;
}
