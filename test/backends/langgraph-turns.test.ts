// Which checkpoint a run starts from, on a real LangGraph server. The client runs in Node.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, afterEach, before, describe, it } from 'node:test';
import { Client } from '@langchain/langgraph-sdk';
import { AgentClient } from '../../src/entries/core.js';
import { becomes } from './chat.js';
import { startLangGraph } from './langgraph-server.js';
import { startModel } from './model.js';

const HEAD = `
import { setTimeout as delay } from 'node:timers/promises';
import { AIMessage } from '@langchain/core/messages';
import { Annotation, interrupt, MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';
const model = new ChatOpenAI({ model: 'scripted', configuration: { baseURL: process.env.OPENAI_BASE_URL } });
const say = (text) => ({ messages: [new AIMessage(text)] });
const ran = (name) => console.log('Ran ' + name);
const tried = new Set();
const isFirst = ({ configurable: { thread_id: id } }) => !tried.has(id) && tried.add(id);
const hang = (signal) => (ran('hang'), delay(600_000, null, { signal }));
const charge = () => (ran('charge'), say('Charged'));
const flaky = (_, config) => { if (isFirst(config)) throw new Error('Down'); return say('Shipped'); };
const chain = (nodes, state = MessagesAnnotation, options) =>
  new StateGraph(state).addSequence(nodes).addEdge('__start__', Object.keys(nodes)[0]).compile(options);
const concat = Annotation.Root({ messages: Annotation({ reducer: (a, b) => a.concat(b), default: () => [] }) });
const tools = [
  tool(() => (ran('pay'), 'Paid'), { name: 'pay', schema: z.object({}) }),
  tool((_, { signal }) => hang(signal), { name: 'wait', schema: z.object({}) }),
];
const loop = (options) => new StateGraph(MessagesAnnotation)
  .addSequence({ first: () => (ran('first'), {}), agent: async ({ messages }) => ({ messages: [await model.invoke(messages)] }) })
  .addNode('tools', new ToolNode(tools))
  .addEdge('__start__', 'first').addConditionalEdges('agent', toolsCondition).addEdge('tools', 'agent').compile(options);
export default `;

const GRAPHS = {
  agent: `chain({ echo: async ({ messages }) => {
    const asked = messages.filter(({ type }) => type === 'human').map(({ text }) => text);
    if (asked.at(-1) === 'Slow') await fetch(process.env.GATE);
    return say('Saw ' + asked.join());
  } })`,
  failing: `chain({ charge, flaky })`,
  asking: `chain({ ask: () => (interrupt('Charge?'), {}), charge, flaky })`,
  inside: `chain({ both: (state, config) => (interrupt('Charge?'), flaky(state, config)) })`,
  hanging: `chain({ charge, ship: async (_, config) => (isFirst(config) && (await hang(config.signal)), say('Shipped')) })`,
  second: `chain({ n: ({ messages }, config) => { if (messages.length === 1 && !isFirst(config)) throw new Error('Down'); return say('Saw ' + messages.length); } })`,
  idless: `chain({ n: ({ messages }) => ({ messages: [{ role: 'assistant', content: 'Saw ' + messages.length }] }) }, concat)`,
  copied: `chain({ n: async () => ({ messages: [{ role: 'assistant', content: (await model.invoke('Hi')).text }] }) }, concat)`,
  unkept: `chain({ n: async () => (await model.invoke('Hi'), {}) })`,
  routed: `chain({ route: async () => (await model.invoke('Pick a route'), {}), ask: () => say(interrupt('Where?')) })`,
  looping: `loop()`,
  parallel: `createAgent({ model, tools })`,
  guarded: `loop({ interruptBefore: ['tools'] })`,
  stepped: `chain({ plan: () => say('Planned'), charge }, undefined, { interruptAfter: ['plan'] })`,
};

const [PAY, WAIT] = ['pay', 'wait'].map((name) => ({ name, input: {} }));
const [ASK, SETTLED] = ['I need to ask first.', 'That is settled.'];
const lineOf = (part) => part.text ?? `${part.name ?? part.message} ${part.status}`;

let model, server, sdk;
/** It holds a slow run until a test answers. */
const gate = createServer();
before(async () => {
  model = await startModel({ Pay: [PAY], 'Pay twice': [PAY, PAY], Wait: [WAIT], Both: [PAY, WAIT] });
  const { agent, ...others } = Object.fromEntries(Object.entries(GRAPHS).map(([name, graph]) => [name, HEAD + graph]));
  await once(gate.listen(0, '127.0.0.1'), 'listening');
  const env = { OPENAI_BASE_URL: `${model.origin}/v1`, GATE: `http://127.0.0.1:${gate.address().port}` };
  server = await startLangGraph(agent, env, others);
  sdk = new Client({ apiUrl: server.origin, apiKey: null });
});
after(() => Promise.all([model.close(), server.close(), gate.close().closeAllConnections()]));
afterEach(() => assert.deepEqual(model.faults.splice(0), []));

for (const isOld of [false, true]) {
  function start(t, graph) {
    const paths = [];
    const client = new AgentClient({
      src: `${server.origin}/assistants/${graph}`,
      protocol: 'langgraph',
      async fetch(url, init) {
        paths.push(new URL(url).pathname);
        return isOld && url.endsWith('/commands') ? new Response(null, { status: 404 }) : fetch(url, init);
      },
    });
    t.after(() => client.close());
    const from = server.output().length;
    const now = () => client.store.getSnapshot();
    const messages = () => client.store.getTranscript().messages;
    const input = (content) => ({ input: { messages: [{ type: 'human', content }] } });
    return {
      ...{ client, paths, messages },
      shown: () => messages().flatMap(({ parts }) => parts.map(lineOf)),
      ran: () =>
        Array.from(
          server
            .output()
            .slice(from)
            .matchAll(/^Ran (\w+)/gm),
          ([, name]) => name,
        ),
      stored: async () => (await sdk.threads.getState(now().id)).values.messages.map(({ content }) => content),
      answer: (answer) => client.respond(now().waiting[0].approval?.id ?? now().waiting[0].id, answer),
      sendElsewhere: (text) => sdk.runs.wait(now().id, graph, input(text)),
    };
  }

  describe(`turns on LangGraph's ${isOld ? 'older' : 'current'} endpoints`, () => {
    it('follow a turn that was made elsewhere, show it, and keep it through an edit', async (t) => {
      const { client, ...chat } = start(t, 'agent');
      await client.send('A');
      await chat.sendElsewhere('B');
      await client.send('C');
      const all = ['A', 'Saw A', 'B', 'Saw A,B', 'C', 'Saw A,B,C'];
      assert.deepEqual([await chat.stored(), chat.shown()], [all, all]);
      await client.edit(chat.messages()[4].id, 'D');
      await chat.sendElsewhere('E');
      await client.send('F');
      assert.equal(chat.shown().at(-1), 'Saw A,B,D,E,F');
    });

    it('wait for a run that was begun elsewhere', async (t) => {
      const { client, ...chat } = start(t, 'agent');
      await client.send('A');
      const other = chat.sendElsewhere('Slow');
      const [, held] = await once(gate, 'request');
      const sent = client.send('C');
      await becomes(() => chat.paths.some((path) => path.endsWith('/join')), true);
      held.end();
      await Promise.all([sent, other]);
      assert.deepEqual(chat.shown(), ['A', 'Saw A', 'Slow', 'Saw A,Slow', 'C', 'Saw A,Slow,C']);
    });

    it('go on from a version whose successor failed with nothing to show', async (t) => {
      const { client, ...chat } = start(t, 'second');
      await client.send('A');
      await client.regenerate(chat.messages()[1].id);
      client.selectVersion(chat.messages()[1].id, 0);
      await client.send('B');
      assert.deepEqual(await chat.stored(), ['A', 'Saw 1', 'B', 'Saw 3']);
    });

    it('run no finished node again on Retry, and every node on Regenerate', async (t) => {
      const { client, ...chat } = start(t, 'failing');
      assert.equal((await client.send('Buy')).status, 'failed');
      await client.retry();
      assert.deepEqual([chat.shown(), chat.ran()], [['Buy', 'Charged', 'Shipped'], ['charge']]);
      await client.regenerate(chat.messages()[1].id);
      assert.deepEqual(
        [await chat.stored(), chat.ran()],
        [
          ['Buy', 'Charged', 'Shipped'],
          ['charge', 'charge'],
        ],
      );
    });

    it('ask no answered question again on Retry', async (t) => {
      for (const [graph, ...said] of [['asking', 'Charged'], ['inside']]) {
        const { client, ...chat } = start(t, graph);
        await client.send('Buy');
        await chat.answer({ answer: 'Yes' });
        await client.retry();
        assert.deepEqual(chat.shown(), ['Buy', 'Charge? completed', ...said, 'Shipped']);
        assert.equal(chat.ran().length, said.length);
      }
    });

    it('go on after Stop, in a node or in a call', async (t) => {
      for (const [graph, ran, shown] of [
        ['hanging', ['charge', 'hang'], ['Wait', 'Charged', 'Shipped']],
        ['looping', ['first', 'hang'], ['Wait', ASK, 'wait canceled', SETTLED]],
      ]) {
        const { client, ...chat } = start(t, graph);
        void client.send('Wait');
        await becomes(() => [chat.ran(), chat.shown().length], [ran, shown.length - 1]);
        client.stop();
        await client.retry();
        assert.deepEqual([chat.shown(), chat.ran()], [shown, ran]);
      }
    });

    it('keep the result of a call that finished beside a stopped one', async (t) => {
      const { client, ...chat } = start(t, 'parallel');
      void client.send('Both');
      await becomes(async () => chat.ran().length === 2 && (await chat.stored()).at(-1), 'Paid');
      client.stop();
      await client.retry();
      assert.deepEqual(chat.ran().sort(), ['hang', 'pay']);
      assert.match(model.heard.at(-1).slice(-2).join(), /^tool: Paid,tool: The call was stopped/);
      assert.equal(chat.shown().at(-1), SETTLED);
    });

    it('pass no breakpoint unasked on Retry', async (t) => {
      const { client, ...chat } = start(t, 'stepped');
      const stop = client.store.onEvent(({ type }) => type === 'text-delta' && queueMicrotask(() => client.suspend()));
      await client.send('Buy');
      stop();
      await becomes(async () => (await sdk.runs.list(client.store.getSnapshot().id))[0].status, 'success');
      await client.retry();
      assert.deepEqual([chat.shown().at(-1), chat.ran()], ['→ charge waiting_confirmation', []]);
      await chat.answer({ approved: true });
      assert.deepEqual(chat.shown().slice(-2), ['Planned', 'Charged']);
    });

    it('keep a turn from elsewhere on Retry', async (t) => {
      const { client, ...chat } = start(t, 'failing');
      await client.send('A');
      await chat.sendElsewhere('B');
      await client.retry();
      assert.deepEqual(await chat.stored(), ['A', 'Charged', 'B', 'Charged', 'Shipped', 'A', 'Charged', 'Shipped']);
    });

    it('show an answer that has no id, once', async (t) => {
      const { client, ...chat } = start(t, 'idless');
      await client.send('A');
      await client.send('B');
      await client.regenerate(chat.messages()[3].id);
      const all = ['A', 'Saw 1', 'B', 'Saw 3'];
      assert.deepEqual([chat.shown(), await chat.stored()], [all, all]);
    });

    it('read no history to send, whatever the graph keeps of an answer', async (t) => {
      for (const graph of ['copied', 'unkept']) {
        const { client, ...chat } = start(t, graph);
        for (const text of 'AB') await client.send(text);
        assert.deepEqual(chat.shown(), ['A', 'You said: Hi', 'B', 'You said: Hi']);
        assert.deepEqual(
          chat.paths.filter((path) => path.endsWith('/history')),
          [],
        );
      }
    });

    it('drop a router’s words when the run ends in an interrupt', async (t) => {
      const { client, ...chat } = start(t, 'routed');
      await client.send('Go');
      assert.deepEqual(chat.shown(), ['Go', 'Where? waiting_confirmation']);
      await chat.answer({ answer: 'Oslo' });
      assert.deepEqual(chat.shown(), ['Go', 'Where? completed', 'Oslo']);
    });

    it('ask about the calls at a breakpoint, and run none if one is denied', async (t) => {
      const { client, ...chat } = start(t, 'guarded');
      await client.send('Pay');
      assert.deepEqual(chat.shown(), ['Pay', ASK, 'pay waiting_confirmation']);
      await chat.answer({ approved: true });
      assert.deepEqual(chat.shown(), ['Pay', ASK, 'pay completed', SETTLED]);
      await client.send('Pay twice');
      void chat.answer({ approved: true });
      await chat.answer({ approved: false, reason: 'Once is enough' });
      assert.deepEqual(chat.shown().slice(4), ['Pay twice', ASK, 'pay failed', 'pay denied', SETTLED]);
      assert.match(model.heard.at(-1).slice(-2).join(), /did not run.*Once is enough/s);
      await client.send('Pay');
      await client.send('No');
      assert.deepEqual(chat.shown().slice(-3), ['pay canceled', 'No', 'You said: No']);
      assert.deepEqual(chat.ran(), ['first', 'pay', 'first', 'first', 'first']);
    });

    it('ask whether to go on at any other breakpoint', async (t) => {
      const { client, ...chat } = start(t, 'stepped');
      for (const approved of [false, true]) {
        await client.send('Buy');
        assert.equal(chat.shown().at(-1), '→ charge waiting_confirmation');
        assert.equal((await chat.answer({ approved })).status, 'completed');
      }
      assert.deepEqual(
        [await chat.stored(), chat.ran()],
        [['Buy', 'Planned', 'Buy', 'Planned', 'Charged'], ['charge']],
      );
      await client.send('Buy');
      await chat.sendElsewhere('Other');
      assert.equal((await chat.answer({ approved: true })).error.code, 'approval_expired');
    });
  });
}
