// What the user and the agent are told is what happened.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { stateOfCall } from '../../../src/core/store/life-cycle.js';
import { asking, guarded, PAY, whole } from '../../support/approvals.js';
import { openReply, reply, textIn, until } from '../../support/backend.js';
import { storeAfter } from '../../support/client.js';
import { agentRuntime, agUi, aiSdk, ALL_PROTOCOLS, MAIL, PROTOCOLS } from '../../support/frames.js';

const statesIn = (chat) => chat.parts('tool').map(stateOfCall);
const mail = (p, ...ids) =>
  asking(
    p,
    ids.map((id) => p.call(id, 'send_mail', MAIL)),
    ...ids,
  );
const posted = async (chat, count) => {
  while (chat.requests.length < count) await new Promise(setImmediate);
};
const reload = (chat) => chat.store.apply({ type: 'restore', transcript: chat.store.getTranscript(), wasLive: true });
const CUTS = { Stop: (chat) => chat.client.stop(), 'a reload': reload };

for (const p of PROTOCOLS) {
  describe(`${p.name}: an approved call`, () => {
    for (const [how, cut] of Object.entries(CUTS)) {
      for (const hasBegun of [true, false]) {
        it(`may have run after ${how}, ${hasBegun ? 'in' : 'before'} the response`, async () => {
          const resumed = hasBegun ? openReply(...p.start, ...p.text('Sending')) : () => new Promise(() => {});
          const chat = guarded(p, mail(p, 'c'), resumed, whole(p, p.text('Check your outbox', 'm2')));
          await chat.client.send('Go');
          void chat.approve();
          await (hasBegun ? until(chat.store, () => chat.text()) : posted(chat, 2));
          cut(chat);
          assert.deepEqual(statesIn(chat), ['mayHaveRun']);
          await chat.client.retry();
          assert.match(chat.sent(2), /may have run/);
          assert.doesNotMatch(chat.sent(2), /cancelled|approval-responded|"approved":false|resolved/);
          assert.deepEqual([statesIn(chat), chat.text()], [['mayHaveRun'], 'Check your outbox']);
        });
      }
    }

    it('may have run if the response ends without its result', async () => {
      const chat = guarded(p, mail(p, 'c'), whole(p, p.text('Hm')));
      await chat.client.send('Go');
      await chat.approve();
      assert.deepEqual(statesIn(chat), ['mayHaveRun']);
    });

    it('takes a result that comes late', async () => {
      const chat = guarded(p, mail(p, 'c'), openReply(), whole(p, p.result('c', 'sent')));
      await chat.client.send('Go');
      void chat.approve();
      await posted(chat, 2);
      chat.client.stop();
      await chat.client.retry();
      assert.deepEqual(statesIn(chat), ['completed']);
    });

    for (const status of [404, 409, 410]) {
      it(`expires when the server answers ${status}, and the conversation goes on`, async () => {
        const chat = guarded(p, mail(p, 'c'), new Response('Gone', { status }), whole(p, p.text('Again?', 'm2')));
        await chat.client.send('Go');
        assert.equal((await chat.approve()).error.httpStatus, status);
        assert.deepEqual([statesIn(chat), chat.waiting()], [['expired'], []]);
        assert.ok(chat.parts('task').every(({ status }) => status !== 'waiting_confirmation'));
        assert.equal((await chat.client.send('Once more')).status, 'completed');
        assert.match(chat.sent(2), /had expired/);
        assert.doesNotMatch(chat.sent(2), /"resume"|"approved":true/);
      });
    }

    it('may have run if a gateway times out', async () => {
      const chat = guarded(p, mail(p, 'c'), new Response('Timeout', { status: 504 }));
      await chat.client.send('Go');
      await chat.approve();
      assert.deepEqual(statesIn(chat), ['mayHaveRun']);
    });

    it('did not run if it is stopped while the server has asked for a pause', async () => {
      const chat = guarded(p, mail(p, 'c'), new Response('', { status: 429, headers: { 'retry-after': '60' } }));
      await chat.client.send('Go');
      await chat.approve();
      void chat.client.retry();
      await until(chat.store, ({ delay }) => delay);
      chat.client.stop();
      assert.deepEqual([statesIn(chat), chat.requests.length], [['canceled'], 2]);
    });

    for (const then of ['a refusal', 'a new message']) {
      it(`may have run after its connection broke, and then ${then}`, async () => {
        const next = then === 'a refusal' ? new Response('', { status: 409 }) : whole(p);
        const chat = guarded(p, mail(p, 'c'), new TypeError('reset'), next, whole(p));
        await chat.client.send('Go');
        await chat.approve();
        assert.deepEqual(statesIn(chat), ['waiting_confirmation']);
        reload(chat);
        if (then === 'a refusal') await chat.approve();
        await chat.client.send('Well?');
        assert.deepEqual(statesIn(chat), ['mayHaveRun']);
        assert.match(chat.sent(), /may have run/);
      });
    }

    it('waits again after an error that may pass', async () => {
      const chat = guarded(p, mail(p, 'c'), new Response('Busy', { status: 503 }));
      await chat.client.send('Go');
      await chat.approve();
      assert.deepEqual(statesIn(chat), ['waiting_confirmation']);
    });
  });
}

describe('an approved call', () => {
  it('that was still held for another card did not run', async () => {
    const server = guarded(aiSdk, mail(aiSdk, 'c', 'd'));
    const page = guarded(agUi, whole(agUi, agUi.call('c', 'transfer', PAY), agUi.call('d', 'transfer', PAY)));
    for (const chat of [server, page]) {
      await chat.client.send('Go');
      await chat.approve();
      chat.client.stop();
      assert.deepEqual([statesIn(chat), chat.ran], [['canceled', 'canceled'], []]);
    }
  });

  it('of a page tool may have run once it has started', async () => {
    const chat = guarded(agUi, whole(agUi, agUi.call('c', 'transfer', PAY)), whole(agUi));
    chat.client.options.tools[0].execute = () => (chat.client.stop(), new Promise(() => {}));
    await chat.client.send('Go');
    await chat.approve();
    await chat.client.retry();
    assert.deepEqual(statesIn(chat), ['mayHaveRun']);
    assert.match(chat.sent(), /may have run/);
  });

  it('may have run when it is stopped on the response that waited for it', async () => {
    const p = agentRuntime;
    const live = openReply(...p.start, ...p.call('c', 'send_mail', MAIL), ...p.ask('c'));
    const chat = guarded(p, live, () => new Promise(() => {}));
    void chat.client.send('Go');
    await until(chat.store, ({ waiting }) => waiting.length);
    void chat.approve();
    await posted(chat, 2);
    chat.client.stop();
    assert.deepEqual(statesIn(chat), ['mayHaveRun']);
  });

  it('may have run if its response closes before the first event', async () => {
    const chat = guarded(aiSdk, mail(aiSdk, 'c'), reply());
    await chat.client.send('Go');
    await chat.approve();
    assert.deepEqual(statesIn(chat), ['mayHaveRun']);
  });

  it('is not settled by an echo of what the agent was told', async () => {
    const chat = guarded(agUi, mail(agUi, 'c'), whole(agUi), ({ body }) =>
      whole(agUi, { type: 'MESSAGES_SNAPSHOT', messages: body.messages }),
    );
    await chat.client.send('Go');
    await chat.approve();
    await chat.client.send('Well?');
    assert.deepEqual(statesIn(chat), ['mayHaveRun']);
  });

  it('expires with all that went in its request, but a denial stands', async () => {
    const chat = guarded(agUi, mail(agUi, 'c', 'd', 'e'), new Response('', { status: 409 }));
    await chat.client.send('Go');
    for (const approved of [true, false, true]) await chat.answer({ approved });
    assert.deepEqual(statesIn(chat), ['expired', 'denied', 'expired']);
  });
});

describe('after Retry there is one assistant message', () => {
  for (const p of ALL_PROTOCOLS) {
    it(`and the broken one is a version that is not sent (${p.name})`, async () => {
      const broken = () => reply(...p.start, ...p.text('HALF'), ...p.error('Overloaded'));
      const chat = guarded(p, broken(), broken(), whole(p, p.text('Whole')), whole(p, p.text('.', 'm2')));
      await chat.client.send('Go');
      await chat.client.retry();
      await chat.client.retry();
      assert.deepEqual(
        chat.messages().map(({ status, error }) => error ?? status),
        ['completed', 'completed'],
      );
      assert.equal(chat.text(), 'Whole');
      const { branches } = chat.store.getSnapshot();
      assert.deepEqual(
        branches.map(({ position, messages }) => [position, textIn(messages), messages.at(-1).status]),
        [
          [0, 'HALF', 'failed'],
          [1, 'HALF', 'failed'],
        ],
      );
      await chat.client.send('More');
      assert.deepEqual([chat.sent().includes('Whole'), chat.sent().includes('HALF')], [true, false]);
      chat.client.selectVersion(chat.messages()[1].id, 0);
      assert.equal(chat.text(), 'HALF');
    });
  }

  it('and no artifact is written twice', async () => {
    const write = (id, delta) => aiSdk.carry('artifact', { id, delta });
    const attempt = [write('old', 'added'), write('new', 'All'), aiSdk.text('Done')];
    const cut = reply(...aiSdk.start, ...attempt.flat());
    const chat = guarded(aiSdk, whole(aiSdk, write('old', 'Base ')), cut, whole(aiSdk, ...attempt));
    await chat.client.send('Write');
    await chat.client.send('Add');
    await chat.client.retry();
    assert.deepEqual(
      chat.parts('artifact').map(({ content }) => content),
      ['Base added', 'All'],
    );
  });

  it('and each Retry names the message that the server has', async () => {
    const cut = reply({ type: 'start', messageId: 'stored' }, ...aiSdk.text('Half'));
    const chat = guarded(aiSdk, cut, new Response('', { status: 500 }), whole(aiSdk));
    await chat.client.send('Go');
    await chat.client.retry();
    await chat.client.retry();
    assert.deepEqual(
      chat.requests.slice(1).map(({ body }) => body.messageId),
      ['stored', 'stored'],
    );
  });

  it('with no version for an attempt that gave nothing', async () => {
    const chat = guarded(agUi, new TypeError('offline'), whole(agUi, agUi.text('Whole')));
    await chat.client.send('Go');
    await chat.client.retry();
    assert.deepEqual([chat.messages().length, chat.store.getSnapshot().branches], [2, []]);
  });

  it('which keeps finished work, and leaves a half artifact with the broken attempt', async () => {
    const work = [
      aiSdk.carry('task', { id: 'plan', steps: [{ title: 'Read', status: 'done' }, { title: 'Write' }] }),
      aiSdk.call('c', 'search', {}),
      aiSdk.result('c', 'found'),
      aiSdk.carry('artifact', { id: 'notes', content: 'All' }),
      [{ type: 'source-url', sourceId: 's', url: 'https://example.com/' }],
      aiSdk.carry('artifact', { id: 'report', delta: 'Ha' }),
    ];
    const again = whole(aiSdk, aiSdk.carry('artifact', { id: 'report', delta: 'Whole' }));
    const chat = guarded(aiSdk, reply(...aiSdk.start, ...work.flat()), again);
    await chat.client.send('Go');
    await chat.client.retry();
    assert.deepEqual([chat.parts('task')[0].steps[0].status, chat.parts('source').length], ['completed', 1]);
    assert.deepEqual(
      chat.parts('artifact').map(({ content, version, incomplete }) => [content, version, incomplete]),
      [
        ['All', 1, undefined],
        ['Whole', 1, undefined],
      ],
    );
    assert.equal(chat.store.getSnapshot().branches[0].messages[0].parts.at(-1).content, 'Ha');
  });
});

describe('an artifact is incomplete', () => {
  const artifact = (id, fields) => ({ type: 'artifact', artifact: { id, ...fields } });
  const grow = (id) => artifact(id, { delta: 'More' });
  const TEXT = { type: 'text-delta', text: 'Words' };
  const STOP = { type: 'run-end', status: 'interrupted' };
  const incompleteIn = (store) => store.getParts('artifact').flatMap(({ id, incomplete }) => (incomplete ? id : []));
  const CASES = {
    'when it is stopped': [[grow('a'), STOP], ['a']],
    'when its run fails': [[artifact('a', { content: '' }), grow('a'), { ...STOP, status: 'failed' }], ['a']],
    'at the token limit': [[grow('a'), { ...STOP, status: 'completed', cutBy: 'length' }], ['a']],
    'while it is written beside text': [[grow('a'), TEXT, grow('a'), TEXT, STOP], ['a']],
    'and the one before it is not': [[grow('a'), grow('b'), STOP], ['b']],
    'but not when it came whole': [[artifact('a', { content: 'All' }), STOP], []],
    'but not when the agent had gone on': [[grow('a'), TEXT, STOP], []],
    'but not after a whole run': [[grow('a'), { ...STOP, status: 'completed' }], []],
    'but not once it is continued': [
      [grow('a'), STOP, { type: 'run-start' }, grow('a'), { ...STOP, status: 'completed' }],
      [],
    ],
  };
  for (const [name, [events, ids]] of Object.entries(CASES))
    it(name, () => assert.deepEqual(incompleteIn(storeAfter(...events)), ids));

  it('when the call that writes it is stopped in its input', () => {
    for (const [text, ids] of [
      ['{"title":"a","content":"Ha', ['a']],
      ['{"title":"a","content":"All"}', []],
    ]) {
      const store = storeAfter();
      store.toolParts = { write: 'artifact' };
      store.apply({ type: 'tool-start', toolCallId: 'c', name: 'write' });
      store.apply({ type: 'tool-input-delta', toolCallId: 'c', text });
      store.apply(STOP);
      assert.deepEqual([store.getParts('artifact').length, incompleteIn(store)], [1, ids]);
    }
  });

  it('after a reload, and its next version is not', () => {
    const store = storeAfter(grow('a'));
    store.apply({ type: 'restore', transcript: store.getTranscript(), wasLive: true });
    store.apply({ type: 'artifact-edit', id: 'a', content: 'Mine' });
    assert.deepEqual(
      store.getParts('artifact').map(({ incomplete }) => incomplete),
      [true, undefined],
    );
  });
});
