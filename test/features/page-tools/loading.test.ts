// These tests import no entry, so nothing is registered but what each of them registers.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient } from '../../../src/client/client.js';
import * as answers from '../../../src/client/run/answers.js';
import lazyClient from '../../../src/client/lazy.js';
import { Toolbox } from '../../../src/client/toolbox.js';
import { load } from '../../../src/core/registry/loadable.js';
import { register } from '../../../src/core/registry/registry.js';
import { AgentStore } from '../../../src/core/store/whole-store.js';
import lazy from '../../../src/features/page-tools/lazy.js';
import { until } from '../../support/backend.js';

const PAY = { amount: 10 };
const parameters = { type: 'object', properties: { amount: { type: 'number' } } };

/** Registers the feature's own loader behind a gate. While `isBroken`, each load fails. */
function gated(t) {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  const gate = { loads: 0, isBroken: false, open };
  const pageTools = async () => {
    gate.loads++;
    if (gate.isBroken) throw new TypeError('offline');
    await opened;
    return lazy.services.pageTools();
  };
  t.mock.method(console, 'warn', () => undefined);
  t.after(register({ services: { pageTools, answers } }));
  return gate;
}

/** A client with one tool. Its agent gives the next of `responses`, and then a word. */
function chat(t, { needsApproval = false, responses = [] } = {}) {
  const [requests, ran] = [[], []];
  const tools = [{ name: 'pay', parameters, needsApproval, execute: (input) => (ran.push(input), 'paid') }];
  async function* agent(request) {
    requests.push(request);
    yield* responses.shift()?.() ?? [{ type: 'text-delta', text: 'Done.' }];
  }
  const client = new AgentClient({ agent, tools });
  t.after(() => client.close());
  const call = () => client.store.getParts('tool').at(-1);
  return { client, tools, requests, ran, call };
}

const CALL = { type: 'tool-input', toolCallId: 'c1', name: 'pay', input: PAY };
const nextChange = (toolbox) => new Promise((resolve) => toolbox.subscribe(resolve));

const waitingFor = (input, fields = {}) => ({
  version: 1,
  id: 'stored',
  state: {},
  messages: [
    { id: 'u', role: 'user', status: 'completed', parts: [{ type: 'text', text: 'Pay' }] },
    {
      id: 'a',
      role: 'assistant',
      status: 'completed',
      parts: [
        {
          type: 'tool',
          id: 'c1',
          name: 'pay',
          input,
          status: 'waiting_confirmation',
          inPage: true,
          unsent: true,
          approval: { id: 'ok?', local: true, editable: true, schema: parameters },
          ...fields,
        },
      ],
    },
  ],
});

function restored(t) {
  const made = chat(t, { needsApproval: true });
  made.client.restore(waitingFor(PAY));
  return made;
}

describe('loading the page’s tools', () => {
  it('loads nothing for a client without tools', async (t) => {
    const gate = gated(t);
    const { client, requests } = chat(t);
    client.options.tools = [];
    assert.deepEqual(await client.send('Hi'), { status: 'completed' });
    assert.deepEqual([gate.loads, requests[0].tools], [0, []]);
  });

  it('fills a toolbox that was made before its client, and keeps the choice made meanwhile', async (t) => {
    const gate = gated(t);
    const [options, store] = [{ tools: ['search', 'browse'] }, new AgentStore()];
    const toolbox = new Toolbox(options, store);
    toolbox.refresh();
    toolbox.setOn('search', false);
    assert.deepEqual([toolbox.groups, toolbox.isOn('search')], [[], false]);
    gate.open();
    await nextChange(toolbox);
    assert.equal(toolbox.groups[0].tools.length, 2);

    const service = await load(lazyClient.services.client);
    const client = new service.AgentClient(options, store, { toolbox });
    assert.equal(client.toolbox, toolbox);
    assert.deepEqual(await toolbox.declare(), [{ name: 'browse', description: '' }]);
  });

  it('holds a request until the tools are there', async (t) => {
    const gate = gated(t);
    const { client, requests, ran } = chat(t, { responses: [() => [CALL]] });
    const result = client.send('Pay');
    await new Promise(setImmediate);
    assert.deepEqual([gate.loads, requests], [1, []]);
    gate.open();
    assert.deepEqual(await result, { status: 'completed' });
    assert.deepEqual([requests[0].tools[0].name, ran, requests.length], ['pay', [PAY], 2]);
  });

  it('fails the request and shows a failed group if they cannot load, and Retry loads again', async (t) => {
    const gate = Object.assign(gated(t), { isBroken: true });
    const { client, requests } = chat(t);
    assert.equal((await client.send('Pay')).error.code, 'load_failed');
    assert.deepEqual([requests, client.toolbox.groups.map(({ status }) => status)], [[], ['failed']]);
    gate.isBroken = false;
    gate.open();
    assert.deepEqual(await client.retry(), { status: 'completed' });
    assert.deepEqual([requests[0].tools.length, client.toolbox.groups.map(({ status }) => status)], [1, ['ready']]);
  });

  it('loads again on reconnect', async (t) => {
    const gate = Object.assign(gated(t), { isBroken: true });
    const { toolbox } = chat(t).client;
    toolbox.refresh();
    await nextChange(toolbox);
    gate.isBroken = false;
    gate.open();
    toolbox.reconnect();
    await nextChange(toolbox);
    assert.equal(toolbox.groups[0].status, 'ready');
  });

  it('never sends without the tools where the feature is not registered', async (t) => {
    const { client, requests } = chat(t);
    assert.equal((await client.send('Pay')).error.code, 'load_failed');
    assert.deepEqual(requests, []);
  });

  it('runs a call to a tool that was set while the response was arriving', async (t) => {
    const gate = gated(t);
    const setTools = () => ((client.options.tools = tools), [CALL]);
    const { client, tools, ran } = chat(t, { responses: [setTools] });
    client.options.tools = undefined;
    const result = client.send('Pay');
    await until(client.store, ({ turn }) => turn[0]?.parts[0]?.status === 'pending');
    gate.open();
    assert.deepEqual([await result, ran], [{ status: 'completed' }, [PAY]]);
  });

  it('connects to no MCP server for a client that was closed during the load', async (t) => {
    const gate = gated(t);
    const connect = t.mock.fn();
    t.after(register({ services: { mcp: { connect } } }));
    const client = new AgentClient({ mcp: 'http://mcp.test/' });
    const listed = client.toolbox.listed();
    client.close();
    gate.open();
    await assert.rejects(listed);
    assert.deepEqual([connect.mock.callCount(), client.toolbox.groups], [0, []]);
  });
});

describe('a decision made before the page’s tools have loaded', () => {
  it('counts once, and the first one wins', async (t) => {
    const gate = gated(t);
    const { client, ran, requests } = restored(t);
    const results = [true, true, false].map((approved) => client.respond('ok?', { approved }));
    gate.open();
    const outcomes = (await Promise.all(results)).map(({ status, error }) => error?.code ?? status);
    assert.deepEqual([outcomes, ran, requests.length], [['completed', 'not_waiting', 'not_waiting'], [PAY], 1]);
  });

  it('runs the edit as it was given, whatever the caller does to it later', async (t) => {
    const gate = gated(t);
    const { client, ran } = restored(t);
    const input = { amount: 5 };
    const result = client.respond('ok?', { approved: true, input });
    input.amount = 5000;
    gate.open();
    await result;
    assert.deepEqual(ran, [{ amount: 5 }]);
  });

  it('has its edit checked, and leaves the approval open if that does not fit', async (t) => {
    const gate = gated(t);
    const { client, ran, call } = restored(t);
    const result = client.respond('ok?', { approved: true, input: { amount: 'all' } });
    gate.open();
    assert.deepEqual([(await result).error.code, ran, call().status], ['invalid_input', [], 'waiting_confirmation']);
  });

  for (const [name, interrupt] of Object.entries({
    Stop: (client) => client.stop(),
    'a new message': (client) => void client.send('No, wait'),
    'closing the client': (client) => client.close(),
    'opening a conversation with the same ids': (client) => client.restore(waitingFor({ amount: 5000 })),
  })) {
    it(`runs nothing after ${name}`, async (t) => {
      const gate = gated(t);
      const { client, ran } = restored(t);
      const result = client.respond('ok?', { approved: true });
      interrupt(client);
      gate.open();
      assert.deepEqual([(await result).error.code, ran], ['not_waiting', []]);
    });
  }

  it('stays open and says so if the load fails, and Retry gives it again', async (t) => {
    const gate = Object.assign(gated(t), { isBroken: true });
    const { client, ran, call } = restored(t);
    await client.respond('ok?', { approved: true });
    assert.deepEqual([client.store.getSnapshot().error.code, call().status], ['load_failed', 'waiting_confirmation']);
    gate.isBroken = false;
    gate.open();
    assert.deepEqual([await client.retry(), ran], [{ status: 'completed' }, [PAY]]);
  });

  it('loads them for a restored call although no tool is set, and tells the agent that the tool is gone', async (t) => {
    gated(t).open();
    const { client, call, requests } = restored(t);
    client.options.tools = undefined;
    await client.respond('ok?', { approved: true });
    assert.deepEqual([call().cause.code, requests.length], ['tool_gone', 1]);
  });

  it('is still needed for a call that was restored as pending', async (t) => {
    const gate = gated(t);
    const { client, ran } = chat(t);
    const stored = waitingFor(PAY, { id: 'c0' });
    stored.messages[1].parts.push({ type: 'tool', id: 'c1', name: 'pay', input: { amount: 5000 }, status: 'pending' });
    client.restore(stored);
    const result = client.respond('ok?', { approved: false });
    gate.open();
    assert.deepEqual([await result, ran], [{ status: 'waiting_confirmation' }, []]);
  });
});
