// A real LangGraph server with several graphs, behind a relay that a test can break.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request as send } from 'node:http';
import { after, afterEach, before } from 'node:test';
import { Client } from '@langchain/langgraph-sdk';
import { serveSite, statusIs } from '../support/browser.js';
import { FIRST, SECOND, THIRD } from './approvals.js';
import { becomes, mailing } from './chat.js';
import { startLangGraph } from './langgraph-server.js';
import { startModel } from './model.js';
import { sample } from './servers.js';

const task = (description) => ({ name: 'task', input: { description, subagent_type: 'general-purpose' } });
const SCRIPT = {
  'Send the report': mailing(FIRST, SECOND, THIRD),
  'Send one': mailing(FIRST),
  Delegate: [task('Send one'), task('Look around')],
  'Delegate twice': [task('Send one'), task('Send two')],
  'Send two': mailing(SECOND, THIRD),
  'Look around': [{ name: 'ls', input: { path: '/' } }],
  'Take your time': [task('Wait'), task('Look around')],
  'Mail and wait': [task('Send and wait')],
  'Send and wait': [...mailing(FIRST), { name: 'wait', input: {} }],
  Wait: [{ name: 'wait', input: {} }],
  'Ask Ida': [{ name: 'ask_ida', input: { question: 'Who are you?' } }],
};

/** It ends when the test opens the gate. */
const WAIT = `tool(async (_, { signal }) => (await fetch(process.env.GATE, { signal })).text(), { name: 'wait', description: 'Waits', schema: z.object({}) })`;

const HEAD = `
import { Annotation, interrupt, MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, humanInTheLoopMiddleware, tool } from 'langchain';
import { z } from 'zod';
const model = new ChatOpenAI({ model: 'scripted', configuration: { baseURL: process.env.OPENAI_BASE_URL } });
`;

const OTHERS = {
  // It has no middleware that mends a history.
  plain: `${HEAD}
const mail = tool(() => 'Sent', { name: 'send_mail', schema: z.object({ to: z.string(), subject: z.string() }) });
const review = humanInTheLoopMiddleware({ interruptMode: 'per_call', interruptOn: { send_mail: { allowedDecisions: ['approve', 'edit'] } } });
export default createAgent({ model, tools: [mail, ${WAIT}], middleware: [review] });`,
  team: `${HEAD}
const ida = createAgent({ model, name: 'Ida' });
const askIda = async ({ question }) => (await ida.invoke({ messages: [{ role: 'user', content: question }] })).messages.at(-1).text;
const tools = [tool(askIda, { name: 'ask_ida', schema: z.object({ question: z.string() }) })];
const critic = createAgent({ model });
export default new StateGraph(MessagesAnnotation)
  .addNode('route', async () => (await model.invoke('Pick a route'), {}))
  .addNode('alice', createAgent({ model, name: 'Alice', tools }).graph)
  .addNode('critic', async () => (await critic.invoke({ messages: [{ role: 'user', content: 'Check it' }] }), {}))
  .addNode('bob', () => ({ messages: [{ role: 'assistant', name: 'Bob', content: 'Bob agrees.' }] }))
  .addEdge('__start__', 'route').addEdge('route', 'alice').addEdge('alice', 'critic').addEdge('critic', 'bob')
  .compile();`,
  form: `${HEAD}
const log = Annotation({ reducer: (a, b) => a.concat(b), default: () => [] });
export default new StateGraph(Annotation.Root({ ...MessagesAnnotation.spec, unit: Annotation(), log }))
  .addNode('ask', ({ messages, unit }, { writer }) => {
    if (messages.at(-1).text === 'Fail') throw new Error('The forecast is down.');
    const city = interrupt('Which city?');
    writer({ city });
    return { log: [city], messages: [{ role: 'assistant', content: city + ' in ' + unit }] };
  })
  .addEdge('__start__', 'ask').compile();`,
};

export function useLangGraph(open) {
  let [model, server, gate] = [];
  const held = new Set();
  before(async () => {
    model = await startModel(SCRIPT);
    gate = createServer((_, response) => (held.add(response), response.on('close', () => held.delete(response))));
    await once(gate.listen(0, '127.0.0.1'), 'listening');
    const env = { OPENAI_BASE_URL: `${model.origin}/v1`, GATE: `http://127.0.0.1:${gate.address().port}` };
    server = await startLangGraph(sample('langgraph.md', 'Graph', ['tools: [', `tools: [${WAIT}, `]), env, OTHERS);
  });
  after(() => Promise.all([model.close(), server.close(), gate.close().closeAllConnections()]));
  afterEach(() => assert.deepEqual(model.faults.splice(0), []));
  const allSent = () => Array.from(server.output().matchAll(/^Mail to (.*?): /gm), ([, to]) => to);

  return async (t, { isOld = false, graph = '', attributes = 'persist', ...options } = {}) => {
    const streams = new Set();
    const relay = (request, response) => {
      if (isOld && /\/(commands|stream\/events)$/.test(request.url)) return response.writeHead(404).end();
      const { method, headers } = request;
      const onward = send(server.origin + request.url.replace('/api', ''), { method, headers }, (reply) => {
        if (/event-stream/.test(reply.headers['content-type'])) streams.add(response);
        reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      });
      response.on('close', () => (streams.delete(response), onward.destroy()));
      request.pipe(onward.on('error', () => response.destroy()));
    };
    const routes = new Proxy({}, { get: (_, path) => (path.startsWith('/api/') ? relay : undefined) });
    const body = `<agent-chat ${attributes} src="/api${graph && `/assistants/${graph}`}" protocol="langgraph"></agent-chat>`;
    const site = await serveSite(t, { body, routes });
    // A thread has no state before its first run.
    const openPage = () => open(site.url, { expected: /status of 404|ERR_INCOMPLETE_CHUNKED/, ...options });
    const page = await openPage();
    const sdk = new Client({ apiUrl: server.origin, apiKey: null });
    const sentBefore = allSent().length;
    const threadId = () => page.evaluate(() => document.querySelector('agent-chat').store.getSnapshot().id);
    return {
      ...{ page, site, sdk, threadId, openPage },
      async say(text, status = 'idle') {
        // A question has a field too.
        await page.getByRole('textbox', { name: 'Message', exact: true }).fill(text);
        await page.keyboard.press('Enter');
        if (status) await statusIs(page, status);
      },
      /** Waits until this many calls are at the gate. */
      holds: (count) => becomes(() => held.size, count),
      openGate: () => held.forEach((response) => response.end('Waited')),
      dropStreams: () => streams.forEach((response) => response.destroy()),
      sent: () => allSent().slice(sentBefore).sort(),
      heard: () => model.heard.at(-1).filter((line) => !line.startsWith('system')),
      stored: async (id) => (await sdk.threads.getState(id ?? (await threadId()))).values,
    };
  };
}

const lineOf = (part) => {
  if (part.type === 'question') return `? ${part.message} ${part.status}`;
  if (part.type !== 'tool') return part.text;
  const line = `${part.name || part.title} ${part.status}`;
  return part.messages ? { [line]: outlineOf(part.messages) } : line;
};

const outlineOf = (messages) => messages.flatMap(({ parts }) => parts.map(lineOf));

export const messagesOn = (page) =>
  page.evaluate(() => document.querySelector('agent-chat').store?.getTranscript().messages ?? []);

/** Waits until the conversation has these parts, with each subagent's under its call. */
export const shows = (page, expected) => becomes(async () => outlineOf(await messagesOn(page)), expected);
