import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentThreads } from '../../../src/features/acp/threads.js';
import { persistScopeOf } from '../../../src/session/persist.js';
import { acpAgent, chatWith, chunk, select } from '../../support/acp.js';
import { textIn } from '../../support/backend.js';
import { eventually, memory } from '../../support/memory.js';

describe('an ACP session', () => {
  it('needs an absolute folder', async (t) => {
    const chat = chatWith(t, acpAgent());
    for (const cwd of [undefined, '', 'project']) {
      chat.client.options.cwd = cwd;
      assert.match((await chat.client.send('Hi')).error.message, /Set "cwd"/);
    }
    chat.client.options.cwd = 'C:\\project';
    assert.equal((await chat.client.send('Hi')).status, 'completed');
  });

  it('refuses another version of the protocol', async (t) => {
    const chat = chatWith(t, acpAgent({ initialize: () => ({ protocolVersion: 2 }) }));
    assert.equal((await chat.client.send('Hi')).error.code, 'acp_version');
  });

  it('says that the agent needs a sign-in, and connects anew for Retry', async (t) => {
    const open = (_params, { socket }) => {
      if (socket === chat.sockets[0]) throw { code: -32000, message: 'Authentication required' };
      return { sessionId: 's' };
    };
    const chat = chatWith(t, acpAgent({ 'session/new': open }));
    assert.equal((await chat.client.send('Hi')).error.code, 'acp_auth_required');
    assert.equal((await chat.client.retry()).status, 'completed');
  });

  it('is loaded after a dropped socket, in its own folder and without showing the replay', async (t) => {
    const chat = chatWith(
      t,
      acpAgent({
        'session/load': (_params, { update }) => update(chunk('Replayed')),
        'session/prompt': ({ prompt: [{ text }] }, { update, socket }) => {
          update(chunk(text));
          if (text === 'b') socket.close(1006);
        },
      }),
    );
    await chat.client.send('a');
    assert.equal((await chat.client.send('b')).error.code, 'cut_off');
    chat.client.options.cwd = '/other';
    await chat.client.send('c');
    assert.deepEqual(chat.sent('load'), [{ sessionId: 's1', cwd: '/project', mcpServers: [] }]);
    assert.equal(chat.text(), 'abc');
  });

  it('is resumed by an agent that cannot load', async (t) => {
    const chat = chatWith(t, acpAgent({}, { loadSession: false, sessionCapabilities: { resume: {} } }));
    await chat.client.send('a');
    chat.sockets[0].close();
    await chat.client.send('b');
    assert.deepEqual(chat.methods().slice(3), ['initialize', 'resume', 'prompt']);
  });

  for (const [name, methods, capabilities] of [
    ['has lost it', { 'session/load': () => Promise.reject({ code: -32002, message: 'Not found' }) }, {}],
    ['keeps none', {}, { loadSession: false }],
  ]) {
    it(`is replaced, with what was said, if the agent ${name}`, async (t) => {
      const chat = chatWith(t, acpAgent(methods, capabilities));
      await chat.client.send('a');
      chat.client.restore(chat.store.getTranscript());
      await chat.client.send('b');
      await chat.client.send('c');
      const [, second, third] = chat.sent('prompt');
      assert.match(second.prompt[0].text, /user: a\n\nassistant: In s1/);
      assert.deepEqual([second.sessionId, second.prompt[1].text, third.prompt.length], ['s2', 'b', 1]);
    });
  }
});

describe('an ACP agent’s settings', () => {
  const configured = () => {
    const values = { mode: 'ask', model: 'small' };
    const configOptions = () => [
      select('mode', values.mode, ['ask', 'plan']),
      select('model', values.model, ['small', 'big']),
    ];
    const reset = () => ((values.mode = 'ask'), { sessionId: 's', configOptions: configOptions() });
    return acpAgent({
      'session/new': reset,
      'session/load': reset,
      'session/set_config_option': ({ configId, value }) => (
        (values[configId] = value),
        { configOptions: configOptions() }
      ),
      'session/prompt': ({ prompt }, { update }) => {
        update(chunk(`${values.mode} ${values.model}. `));
        if (prompt[0].text === 'leave')
          update({ sessionUpdate: 'current_mode_update', currentModeId: (values.mode = 'ask') });
      },
    });
  };
  const choose = ({ store }, ...settings) =>
    store.apply({ type: 'state-snapshot', state: { own: 1, acp: { settings } } });
  const valuesIn = ({ store }) => store.getSnapshot().state.acp.settings.map(({ value }) => value);

  it('follow the shared state, also on a new connection, until the agent changes them', async (t) => {
    const chat = chatWith(t, configured());
    choose(chat, { id: 'mode', value: 'plan' }, { id: 'model', value: 'gone' });
    await chat.client.send('a');
    chat.sockets[0].close();
    await chat.client.send('leave');
    await chat.client.send('c');
    assert.equal(chat.text(), 'plan small. plan small. ask small. ');
    assert.deepEqual([valuesIn(chat), chat.store.getSnapshot().state.own], [['ask', 'small'], 1]);
  });

  it('take the host’s model, and name the models if it is unknown', async (t) => {
    const chat = chatWith(t, configured());
    chat.client.options.model = 'big';
    await chat.client.send('a');
    assert.deepEqual([chat.text(), valuesIn(chat)], ['ask big. ', ['ask', 'big']]);
    chat.client.options.model = 'huge';
    assert.match((await chat.client.send('b')).error.message, /no model "huge".*small, big/);
  });

  it('use the older methods for `modes` and `models`', async (t) => {
    const modes = { currentModeId: 'a', availableModes: [{ id: 'a' }, { id: 'b' }] };
    const models = { currentModelId: 'x', availableModels: [{ modelId: 'x' }, { modelId: 'y' }] };
    const chat = chatWith(t, acpAgent({ 'session/new': () => ({ sessionId: 's', modes, models }) }));
    choose(chat, { id: 'mode', value: 'b' }, { id: 'model', value: 'y' });
    await chat.client.send('a');
    await chat.client.send('b');
    assert.deepEqual(
      [...chat.sent('set_mode'), ...chat.sent('set_model')],
      [
        { sessionId: 's', modeId: 'b' },
        { sessionId: 's', modelId: 'y' },
      ],
    );
  });

  it('send no prompt in a mode that the agent refused, and show the one that holds', async (t) => {
    const chat = chatWith(
      t,
      acpAgent({
        'session/new': () => ({ sessionId: 's', configOptions: [select('mode', 'ask', ['ask', 'plan'])] }),
        'session/set_config_option': () => Promise.reject(new Error('Not now')),
      }),
    );
    choose(chat, { id: 'mode', value: 'plan' });
    assert.equal((await chat.client.send('a')).error.message, 'Not now');
    assert.deepEqual([valuesIn(chat), chat.sent('prompt')], [['ask'], []]);
  });
});

describe('an ACP agent’s sessions as a history', () => {
  async function start(t) {
    const listed = (sessionId) => [{ sessionId, cwd: '/project', title: sessionId, updatedAt: '2026-01-01T00:00:00Z' }];
    const agent = acpAgent(
      {
        'session/list': ({ cursor }) =>
          cursor ? { sessions: listed('old') } : { sessions: listed('s1'), nextCursor: 'n' },
        'session/load': (_params, { update }) =>
          [chunk('Hel', 'user_message'), chunk('lo', 'user_message'), chunk('Hi')].forEach((fields) => update(fields)),
      },
      { sessionCapabilities: { list: {} } },
    );
    const chat = chatWith(t, agent);
    await chat.client.send('a');
    const cache = memory({ ...chat.store.getTranscript(), id: 'mine' });
    const threads = new AgentThreads(agent.options, cache, persistScopeOf(agent.options));
    const ids = async () => (await threads.list()).filter(({ length }) => length !== 0).map(({ id }) => id);
    return { ...chat, threads, ids };
  }

  it('gives the cache at once, then adds the sessions that it lacks, and disconnects when nobody listens', async (t) => {
    const { threads, ids, sockets } = await start(t);
    let changes = 0;
    const unsubscribe = threads.subscribe(() => changes++);
    assert.deepEqual(await ids(), ['mine']);
    await eventually(() => changes);
    assert.deepEqual(await ids(), ['mine', 'old']);
    unsubscribe();
    await eventually(() => sockets[1].readyState === 3);
    assert.deepEqual([changes, sockets.length], [1, 2]);
  });

  it('loads a session once, and only one that is listed', async (t) => {
    const { threads, sent, sockets } = await start(t);
    const [{ messages, head }] = await Promise.all([threads.load('old'), threads.load('old')]);
    assert.deepEqual([head.title, head.preview, textIn(messages)], ['old', 'Hello', 'Hi']);
    assert.deepEqual(messages[1].wire, { acp: { sessionId: 'old', cwd: '/project' } });
    await threads.load('old');
    assert.equal(await threads.load('unknown'), undefined);
    assert.equal(sent('load').length, 1);
    await eventually(() => sockets.slice(1).every(({ readyState }) => readyState === 3));
  });

  it('does not bring back what was deleted', async (t) => {
    const { threads, ids } = await start(t);
    await threads.load('old');
    await Promise.all([threads.delete('mine'), threads.delete('old')]);
    assert.deepEqual([await ids(), await threads.load('old')], [[], undefined]);
  });
});
