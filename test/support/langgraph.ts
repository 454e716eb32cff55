// A scripted LangGraph server, for what the real JavaScript one never sends.
import { AgentClient } from '../../src/entries/core.js';
import { partsOf, sse, streamOf, textIn } from './backend.js';

/** An event of the current stream. */
export const event = (method, data, namespace = [], node = undefined) => ({
  method,
  params: { namespace, node, data },
});

/** An event of the older stream. */
export const named = (name, data) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;

/** It streams `events` on the current endpoints, or else `stream` on the older one. `routes` answer by a path's end. */
export function langGraph({ events = undefined, stream = [], routes = {}, ...options }) {
  const requests = [];
  const answers = {
    '/assistants/search': [{ graph_id: 'only' }],
    '/runs/stream': () => streamOf(stream),
    ...(events && {
      '/commands': { type: 'success', meta: { applied_through_seq: 7 } },
      '/stream/events': () => streamOf([sse(...events, event('lifecycle', { event: 'completed' }))]),
    }),
    ...routes,
  };
  async function fetch(url, { body, headers }) {
    const request = { url, headers, body: body && JSON.parse(body) };
    requests.push(request);
    const [, answer] = Object.entries(answers).find(([end]) => new URL(url).pathname.endsWith(end)) ?? [];
    if (typeof answer === 'function') return answer(request);
    return answer ? Response.json(answer) : new Response(null, { status: 404 });
  }
  const client = new AgentClient({ src: 'http://agent.test', protocol: 'langgraph', fetch, ...options });
  const messages = () => client.store.getTranscript().messages;
  return {
    ...{ client, store: client.store, requests, messages },
    sentTo: (end) => requests.filter(({ url }) => new URL(url).pathname.endsWith(end)).map(({ body }) => body),
    text: (type) => textIn(messages(), type),
    parts: (type) => partsOf(messages(), type),
  };
}
