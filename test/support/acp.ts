// An ACP agent in memory, behind a stand-in for `WebSocket`.
import { AgentClient } from '../../src/entries/core.js';
import { partsOf, textIn } from './backend.js';

export const OPTIONS = [
  { optionId: 'always', name: 'Always allow', kind: 'allow_always' },
  { optionId: 'once', name: 'Allow', kind: 'allow_once' },
  { optionId: 'never', name: 'Never', kind: 'reject_always' },
  { optionId: 'no', name: 'Reject', kind: 'reject_once' },
];

export const select = (id, currentValue, values, name = id) => ({
  ...{ id, name, category: id, type: 'select', currentValue },
  options: values.map((value) => ({ value, name: value })),
});

export const chunk = (text, kind = 'agent_message') => ({
  sessionUpdate: `${kind}_chunk`,
  content: { type: 'text', text },
});

/** `receive` gets each message of the page's, with the socket that it came on. */
export function socketsFor(receive) {
  const sockets = [];
  class WebSocket {
    readyState = 1;
    constructor() {
      sockets.push(this);
      setTimeout(() => this.onopen());
    }
    send = (text) => queueMicrotask(() => receive(JSON.parse(text), this));
    say = (message) =>
      this.readyState === 1 && this.onmessage({ data: JSON.stringify({ jsonrpc: '2.0', ...message }) });
    close(code = 1000) {
      if (this.readyState !== 1) return;
      this.readyState = 3;
      this.onclose({ code, wasClean: code === 1000 });
    }
  }
  return { WebSocket, sockets };
}

/** Each of `methods` takes the parameters and a way to talk back, and gives the result or throws the error. */
export function acpAgent(methods = {}, capabilities = {}) {
  const [heard, answers] = [[], new Map()];
  let [sessions, asked] = [0, 0];
  const all = {
    initialize: () => ({ protocolVersion: 1, agentCapabilities: { loadSession: true, ...capabilities } }),
    'session/new': () => ({ sessionId: `s${++sessions}` }),
    'session/prompt': ({ sessionId }, { update }) => update(chunk(`In ${sessionId}. `)),
    ...methods,
  };
  const { WebSocket, sockets } = socketsFor(async (message, socket) => {
    const { id, method, params, result, error } = message;
    heard.push(message);
    if (!method) return answers.get(id)(result?.outcome ?? error);
    const update = (fields, sessionId = params.sessionId) =>
      void socket.say({ method: 'session/update', params: { sessionId, update: fields } });
    const request = (name, fields) =>
      new Promise((resolve) => {
        answers.set(++asked, resolve);
        socket.say({ id: asked, method: name, params: { sessionId: params.sessionId, ...fields } });
      });
    const ask = (toolCall, options = OPTIONS) => request('session/request_permission', { toolCall, options });
    try {
      const given = await all[method]?.(params, { update, request, ask, socket });
      if (id !== undefined)
        socket.say({ id, result: given ?? (method === 'session/prompt' ? { stopReason: 'end_turn' } : {}) });
    } catch (thrown) {
      socket.say({ id, error: { code: -32603, message: thrown.message, ...thrown } });
    }
  });
  return {
    options: { src: 'ws://agent.test/acp', protocol: 'acp', cwd: '/project', WebSocket },
    sockets,
    heard,
    methods: () => heard.flatMap(({ method }) => method?.replace('session/', '') ?? []),
    sent: (name) => heard.filter(({ method }) => method === `session/${name}`).map(({ params }) => params),
  };
}

export function chatWith(t, { options, ...agent }) {
  const client = new AgentClient({ ...options });
  t.after(() => client.close());
  const { store } = client;
  const messages = () => store.getTranscript().messages;
  return {
    ...agent,
    client,
    store,
    messages,
    text: (type?) => textIn(messages(), type),
    parts: (type) => partsOf(messages(), type),
    decide: (answer) => client.respond(store.getSnapshot().waiting[0].approval.id, answer),
  };
}
