import { AgentClient, AgentStore } from '../../src/entries/core.js';
import { withSubagents } from '../../src/core/transcript.js';
import { backend, partsOf, reply, textIn } from './backend.js';

export function connect(protocol, ...replies) {
  const { fetch, ...seen } = backend(...replies);
  const client = new AgentClient({ src: 'http://agent.test/api/chat', protocol: protocol.name ?? protocol, fetch });
  const messages = () => client.store.getTranscript().messages;
  return {
    client,
    store: client.store,
    ...seen,
    messages,
    text: (type) => textIn(messages(), type),
    parts: (type) => partsOf(messages(), type),
    statuses: () => partsOf(messages(), 'tool').map(({ status }) => status),
  };
}

/** Sends one message and plays these frames as the reply. */
export async function play(protocol, ...frames) {
  const chat = connect(protocol, reply(...frames.flat()));
  return { ...chat, result: await chat.client.send('Hello') };
}

/** A store after a user's message, the start of a run and these events. */
export function storeAfter(...events) {
  const store = new AgentStore({ now: () => 1000 });
  [userMessage('u1'), { type: 'run-start' }, ...events].forEach(store.apply);
  return store;
}

export const userMessage = (id, text = 'Hello') => ({
  type: 'message',
  message: { id, role: 'user', status: 'completed', parts: [{ type: 'text', text }] },
});

export const ended = (status = 'completed') => ({ type: 'run-end', status });

/** A conversation in the form of a fixture's expected file. */
export function summarise({ messages, state }, error?) {
  const sources = new Map(partsOf(messages, 'source').map(({ id, url, title }) => [url ?? id, { url, title }]));
  // A call with no name only holds a subagent.
  const calls = partsOf(withSubagents(messages), 'tool').filter(({ name, messages }) => name || !messages);
  const tools = calls.map(({ id, name, input, output, error, status }) => ({
    id,
    name,
    input,
    output,
    error,
    awaitingApproval: status === 'waiting_confirmation' || undefined,
    denied: status === 'denied' || undefined,
  }));
  return JSON.parse(
    JSON.stringify({
      text: textIn(messages),
      reasoning: textIn(messages, 'reasoning'),
      tools,
      state: JSON.stringify(state) === '{}' ? undefined : state,
      sources: sources.size ? [...sources.values()] : undefined,
      error: error?.message,
    }),
  );
}
