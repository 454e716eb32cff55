import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { acpAgent, chatWith, chunk, OPTIONS } from '../../support/acp.js';
import { until } from '../../support/backend.js';
import { eventually } from '../../support/memory.js';

const start = (t, prompt, methods = {}, capabilities = {}) =>
  chatWith(t, acpAgent({ 'session/prompt': prompt, ...methods }, capabilities));
const playing =
  (...updates) =>
  (_params, { update }) =>
    updates.forEach((fields) => update(fields));
const waits = ({ store }) => until(store, ({ waiting }) => waiting.length);

const call = (fields) => ({ sessionUpdate: 'tool_call', toolCallId: 'c', title: 'Run it', ...fields });
const change = (fields) => ({ sessionUpdate: 'tool_call_update', toolCallId: 'c', ...fields });
const saying = (text) => [{ type: 'content', content: { type: 'text', text } }];
const COMMAND = { toolCallId: 'c', title: 'Run it', kind: 'execute', rawInput: { command: 'ls' } };

describe('an ACP turn', () => {
  it('shows thoughts, texts, files and a plan in order, and nothing of another session', async (t) => {
    const plan = (status) => ({ sessionUpdate: 'plan', entries: [{ content: 'Look', status, priority: 'low' }] });
    const chat = start(t, (_params, { update }) => {
      [chunk('Hm', 'agent_thought'), chunk('One'), plan('pending'), chunk('.'), plan('completed')].forEach((u) =>
        update(u),
      );
      update(chunk('Elsewhere'), 'other');
      update({ sessionUpdate: 'unknown' });
      update({ ...chunk('Two'), messageId: 'm2' });
      update({ ...chunk(''), content: { type: 'image', mimeType: 'image/png', data: 'AA==' } });
    });
    assert.equal((await chat.client.send('Hi')).status, 'completed');
    assert.deepEqual([chat.text('reasoning'), chat.text()], ['Hm', 'One.Two']);
    assert.equal(chat.parts('text').at(-1).text, 'Two');
    assert.deepEqual(chat.parts('task')[0].steps, [{ id: '1', title: 'Look', status: 'completed' }]);
    assert.equal(chat.parts('file')[0].url, 'data:image/png;base64,AA==');
  });

  for (const [stopReason, status, cutBy] of [
    ['max_tokens', 'completed', 'length'],
    ['max_turn_requests', 'completed', 'length'],
    ['refusal', 'completed', 'filter'],
    ['cancelled', 'interrupted', undefined],
  ]) {
    it(`ends with ${stopReason}`, async (t) => {
      const chat = start(t, () => ({ stopReason }));
      assert.equal((await chat.client.send('Hi')).status, status);
      assert.equal(chat.messages().at(-1).cutBy, cutBy);
    });
  }

  it('makes one card of a call whose input comes in steps, with its output so far', async (t) => {
    let finish;
    const chat = start(t, async (_params, { update }) => {
      update(call({ title: 'bash', kind: 'execute', status: 'pending', rawInput: { cwd: '/' } }));
      update(change({ status: 'in_progress', rawInput: { command: 'ls' }, title: null }));
      update(change({ content: saying('a\n') }));
      await new Promise((resolve) => (finish = resolve));
      update(change({ status: 'failed', content: saying('a\nb\n'), rawOutput: { exit_code: 2 } }));
    });
    const result = chat.client.send('Hi');
    await until(chat.store, () => chat.parts('tool')[0]?.output === 'a\n');
    assert.equal(chat.parts('tool')[0].status, 'running');
    finish();
    await result;
    assert.deepEqual(
      chat.parts('tool').map(({ name, kind, input, output }) => [name, kind, input, output]),
      [['bash', 'execute', { command: 'ls' }, { output: 'a\nb\n', exitCode: 2 }]],
    );
  });

  it('shows a failure, a call with only a location, and an id that is used again', async (t) => {
    const read = call({ kind: 'read', status: 'completed', locations: [{ path: '/a' }], content: saying('A') });
    const chat = start(t, playing(call({}), change({ status: 'failed', content: saying('No') }), read));
    await chat.client.send('Hi');
    assert.deepEqual(
      chat.parts('tool').map(({ status, input, error, output }) => [status, input, error ?? output]),
      [
        ['failed', {}, 'No'],
        ['completed', { path: '/a' }, 'A'],
      ],
    );
  });

  it('survives updates of the wrong shape', async (t) => {
    const types = 'agent_message_chunk tool_call tool_call_update plan config_option_update available_commands_update';
    const fields = 'content entries configOptions availableCommands locations rawInput rawOutput title kind _meta';
    const updates = [null, 7, 'x', [null], [{ content: 1, options: 2 }]].flatMap((value) =>
      types.split(' ').map((type) => ({
        ...Object.fromEntries(fields.split(' ').map((name) => [name, value])),
        ...{ sessionUpdate: type, status: 'completed' },
      })),
    );
    const chat = start(t, playing(null, ...updates, chunk('Fine')));
    assert.equal((await chat.client.send('Hi')).status, 'completed');
    assert.equal(chat.text(), 'Fine');
    chat.client.restore(chat.store.getTranscript());
  });

  it('answers requests for files and terminals with "method not found"', async (t) => {
    const codes = [];
    const chat = start(t, async (_params, { request }) => {
      for (const method of ['fs/read_text_file', 'fs/write_text_file', 'terminal/create'])
        codes.push((await request(method, { path: '/a' })).code);
    });
    await chat.client.send('Hi');
    assert.deepEqual(codes, [-32601, -32601, -32601]);
  });

  it('gives the agent’s error with its details, and keeps the session', async (t) => {
    const chat = start(t, ({ prompt }) => {
      if (prompt[0].text === 'a') throw { message: 'Internal error', data: { details: 'No quota' } };
    });
    assert.deepEqual((await chat.client.send('a')).error, { code: '-32603', message: 'Internal error: No quota' });
    assert.equal((await chat.client.send('b')).status, 'completed');
    assert.deepEqual(chat.methods(), ['initialize', 'new', 'prompt', 'prompt']);
  });

  it('sends the files that the agent takes, and refuses the others', async (t) => {
    const file = (name, mediaType) => ({ name, mediaType, url: `data:${mediaType};base64,aGk=` });
    const link = { name: 'b.zip', mediaType: 'application/zip', url: 'https://files.test/b.zip' };
    const chat = start(t, playing(), {}, { promptCapabilities: { image: true } });
    await chat.client.send('See', { files: [file('a.png', 'image/png'), file('a.txt', 'text/plain'), link] });
    const sent = chat.sent('prompt')[0].prompt.map(({ text, data, uri }) => text ?? data ?? uri);
    assert.deepEqual(sent.sort(), ['See', 'a.txt:\nhi', 'aGk=', link.url]);
    for (const refused of [file('a.pdf', 'application/pdf'), file('a.wav', 'audio/wav')]) {
      const { error } = await chat.client.send('See', { files: [refused] });
      assert.deepEqual([error.code, error.params], ['acp_file', { name: refused.name }]);
    }
    assert.equal(chat.sent('prompt').length, 1);
  });
});

describe('an ACP request for permission', () => {
  for (const [answer, outcome, options = OPTIONS] of [
    [{ approved: true }, 'once'],
    [{ approved: false }, 'no'],
    [{ approved: true, option: 'always' }, 'always'],
    [{ approved: false, option: 'never' }, 'never'],
    [{ canceled: true }, 'cancelled'],
    [{ approved: false }, 'cancelled', OPTIONS.slice(0, 3)],
  ]) {
    it(`answers ${JSON.stringify(answer)} with ${outcome}`, async (t) => {
      let given;
      const chat = start(t, async (_params, { ask }) => void (given = await ask(COMMAND, options)));
      void chat.client.send('Hi');
      await waits(chat);
      assert.equal((await chat.decide(answer)).status, 'completed');
      assert.equal(given.optionId ?? given.outcome, outcome);
    });
  }

  it('gives the reason for a denial once, with the next message', async (t) => {
    const chat = start(t, async ({ prompt }, { ask }) => void (prompt[0].text === 'a' && (await ask(COMMAND))));
    void chat.client.send('a');
    await waits(chat);
    await chat.decide({ approved: false, reason: 'Too slow' });
    await chat.client.send('b');
    await chat.client.send('c');
    const texts = chat.sent('prompt').map(({ prompt }) => prompt.map(({ text }) => text).join(''));
    assert.deepEqual(texts, ['a', 'I denied "Run it". My reason: Too slow\n\nb', 'c']);
  });

  it('never takes a lasting choice for a plain approval', async (t) => {
    const chat = start(t, (_params, { ask }) => ask(COMMAND, [OPTIONS[0], OPTIONS[3]]));
    void chat.client.send('Hi');
    await waits(chat);
    assert.equal((await chat.decide({ approved: true })).error.code, 'not_offered');
    assert.ok(chat.heard.every(({ method }) => method));
    assert.equal((await chat.decide({ approved: true, option: 'always' })).status, 'completed');
  });

  for (const [name, rawInput, input, impact] of [
    ['contradicts', { command: 'rm a' }, { command: 'rm a' }, undefined],
    ['adds to', { folder: '/etc' }, { command: 'ls', folder: '/etc' }, undefined],
  ]) {
    it(`shows what is asked when it ${name} the call’s input`, async (t) => {
      const chat = start(t, (_params, { update, ask }) => {
        update(call({ ...COMMAND, status: 'in_progress' }));
        return ask({ toolCallId: 'c', rawInput });
      });
      void chat.client.send('Hi');
      await waits(chat);
      const [asking] = chat.store.getSnapshot().waiting;
      assert.deepEqual([asking.input, asking.approval.impact], [input, impact]);
    });
  }

  for (const [name, changed, asked, input] of [
    ['a later input', { rawInput: { command: 'git push' } }, { title: 'git push' }, { command: 'git push' }],
    ['a further field', {}, { rawInput: { sandbox: false } }, { command: 'ls', sandbox: false }],
    ['a title that asks for more', {}, { title: 'Use the network' }, { command: 'ls', request: 'Use the network' }],
  ]) {
    it(`does not let a rule for the first input grant ${name}`, async (t) => {
      const chat = start(t, (_params, { update, ask }) => {
        update(call({ ...COMMAND, status: 'in_progress' }));
        update(change(changed));
        return ask({ toolCallId: 'c', ...asked });
      });
      chat.client.options.permissions = [{ tool: 'execute', input: { command: 'ls' } }];
      void chat.client.send('Hi');
      await waits(chat);
      await new Promise(setImmediate);
      assert.deepEqual(
        chat.store.getSnapshot().waiting.map((part) => [part.name, part.input]),
        [['execute', input]],
      );
    });
  }

  it('asks two requests about one call in turn', async (t) => {
    let given;
    const chat = start(t, async (_params, { ask }) => void (given = await Promise.all([ask(COMMAND), ask(COMMAND)])));
    void chat.client.send('Hi');
    await waits(chat);
    void chat.decide({ approved: true });
    await waits(chat);
    await chat.decide({ approved: false });
    assert.deepEqual(
      given.map(({ optionId }) => optionId),
      ['once', 'no'],
    );
  });

  it('closes one that the agent takes back or leaves open', async (t) => {
    const chat = start(t, async (_params, { ask, socket }) => {
      const first = ask(COMMAND);
      socket.say({ method: '$/cancel_request', params: { requestId: 1 } });
      await first;
      void ask({ ...COMMAND, toolCallId: 'd' });
    });
    assert.equal((await chat.client.send('Hi')).status, 'completed');
    assert.deepEqual(
      chat.parts('tool').map(({ status }) => status),
      ['canceled', 'canceled'],
    );
  });

  it('is canceled by Stop, as is a later one, and the stopped turn stays out of the next', async (t) => {
    const outcomes = [];
    const chat = start(t, async ({ prompt }, { ask, update }) => {
      if (prompt[0].text === 'b') return (update(change({ status: 'failed' })), update(chunk('B')));
      outcomes.push(await ask(COMMAND), await ask({ ...COMMAND, toolCallId: 'd' }));
      update(chunk('Late'));
      return { stopReason: 'cancelled' };
    });
    void chat.client.send('a');
    await waits(chat);
    chat.client.stop();
    await chat.client.send('b');
    assert.deepEqual(outcomes, [{ outcome: 'cancelled' }, { outcome: 'cancelled' }]);
    assert.deepEqual([chat.text(), chat.parts('tool').length], ['B', 1]);
    assert.deepEqual(chat.methods(), ['initialize', 'new', 'prompt', 'cancel', 'prompt']);
  });

  it('has expired once its connection is gone', async (t) => {
    const chat = start(t, (_params, { ask }) => ask(COMMAND));
    void chat.client.send('Hi');
    await waits(chat);
    const transcript = chat.store.getTranscript();
    for (const [approved, status, code] of [
      [true, 'canceled', 'approval_expired'],
      [false, 'denied', undefined],
    ]) {
      const later = start(t, playing());
      later.client.restore(transcript);
      assert.equal((await later.decide({ approved })).error?.code, code);
      assert.deepEqual([later.parts('tool')[0].status, later.heard], [status, []]);
    }
  });

  it('sends no prompt after a Stop while the agent starts', async (t) => {
    let finish;
    const chat = start(t, playing(), { 'session/new': () => new Promise((resolve) => (finish = resolve)) });
    void chat.client.send('a');
    await eventually(() => finish);
    chat.client.stop();
    const result = chat.client.send('b');
    finish({ sessionId: 's' });
    await result;
    assert.deepEqual(chat.sent('prompt'), [{ sessionId: 's', prompt: [{ type: 'text', text: 'b' }] }]);
  });
});
