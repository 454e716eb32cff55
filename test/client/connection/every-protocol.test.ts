import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { openReply, reply, sse, streamOf, textIn, until } from '../../support/backend.js';
import { connect, play } from '../../support/client.js';
import { aiSdkV4, ALL_PROTOCOLS, line, MAIL, openAiChat, PROTOCOLS } from '../../support/frames.js';

const hasText = (text) => (snapshot) => textIn(snapshot.messages).includes(text);

const WHOLE_REPLIES = {
  'agent-runtime': { role: 'assistant', content: 'whole' },
  'openai-chat': { choices: [{ message: { role: 'assistant', content: 'whole' }, finish_reason: 'stop' }] },
  'openai-responses': {
    object: 'response',
    status: 'completed',
    output: [{ type: 'message', content: [{ type: 'output_text', text: 'whole' }] }],
  },
  anthropic: { type: 'message', role: 'assistant', content: [{ type: 'text', text: 'whole' }] },
};

for (const p of ALL_PROTOCOLS) {
  const answer = (text) => [...p.start, ...p.text(text), ...p.finish];
  const isSse = p !== aiSdkV4;
  /** A call that the server runs. In OpenAI's chat form there is none. */
  const ran = p.result ? (id, name, input, output) => [...p.call(id, name, input), ...p.result(id, output)] : p.hosted;
  const [ifServerRuns, ifCarries] = [ran, p.carry].map((isPossible) => (isPossible ? it : () => {}));

  it(`${p.name}: takes the text before a lone closing think tag for reasoning`, async () => {
    const chat = connect(p, streamOf([sse(...answer('Hm\n</think>\nHi'))]));
    await chat.client.send('Hi');
    const { turn } = chat.client.store.getSnapshot();
    assert.deepEqual([textIn(turn, 'reasoning'), textIn(turn)], ['Hm\n', '\nHi']);
  });

  describe(`${p.name}: framing`, () => {
    const body = sse(...answer('a\u2028b 你好 👋'));
    const forms = {
      CRLF: body.replaceAll('\n', '\r\n'),
      CR: body.replaceAll('\n', '\r'),
      'a byte-order mark and blank lines': `\uFEFF\n\n${body.replaceAll('\n\n', '\n\n\n\n')}`,
      'no blank line at the end': body.trimEnd(),
      ...(isSse && {
        'no space after the colon': body.replaceAll('data: ', 'data:'),
        'comments and other fields': body.replaceAll('data: ', ': hi\nid: 7\nretry: 10\nevent: message\ndata: '),
        'data over several lines': body.replaceAll(',"', ',\ndata: "'),
        'empty and named keep-alives': body.replaceAll('data: ', 'data:\n\nevent: ping\ndata: ping\n\ndata: '),
        'a [DONE] marker': `${body}data: [DONE]\n\n`,
      }),
    };
    for (const [form, text] of Object.entries(forms)) {
      it(`reads ${form}, whole and byte by byte`, async () => {
        for (const chunks of [[text], Array.from(Buffer.from(text), (byte) => Uint8Array.of(byte))]) {
          const chat = connect(p, streamOf(chunks));
          assert.deepEqual(await chat.client.send('Hi'), { status: 'completed' });
          assert.equal(chat.text(), 'a\u2028b 你好 👋');
        }
      });
    }

    it('delivers an event that ends in CR without waiting for more', async () => {
      const live = openReply();
      const chat = connect(p, live);
      void chat.client.send('Hi');
      live.writeRaw(sse(...p.text('now')).replaceAll('\n', '\r'));
      await until(chat.store, hasText('now'));
      assert.equal(chat.store.status, 'streaming');
      chat.client.stop();
    });

    it('reads a stream that is labelled as something else', async () => {
      const chat = connect(p, streamOf([body], { headers: { 'content-type': 'text/html' } }));
      assert.equal((await chat.client.send('Hi')).status, 'completed');
    });
  });

  describe(`${p.name}: odd events`, () => {
    it('ignores unknown types, extra fields and values that are no objects', async () => {
      const values = [{ type: 'QUOTA', delta: 'no' }, { type: 'constructor' }, {}, 42, null, [[]]];
      const odd = isSse ? values : values.flatMap((value) => [line('5', value), line('z', value), line('0', value)]);
      const chat = await play(p, p.start, odd, [{ ...p.text('yes')[0], region: 'west' }], p.finish);
      assert.deepEqual([chat.result.status, chat.text()], ['completed', 'yes']);
    });

    it('makes reasoning of a leading think block, wherever it is split', async () => {
      const text = ' \n<think>a < b </thin</think>Answer <think>x</think>';
      for (let at = 0; at < text.length; at++) {
        for (const pieces of [
          [text.slice(0, at), text.slice(at)],
          [text.slice(0, at), ...text.slice(at)],
        ]) {
          const chat = await play(
            p,
            p.start,
            pieces.flatMap((piece) => p.text(piece)),
            p.finish,
          );
          assert.deepEqual([chat.text('reasoning'), chat.text()], ['a < b </thin', 'Answer <think>x</think>']);
        }
      }
    });

    it('sends a think block back as it came', async () => {
      const chat = connect(p, reply(...answer('<think>hm</think>Yes')), reply(...answer('ok')));
      await chat.client.send('1');
      await chat.client.send('2');
      assert.match(
        JSON.stringify((chat.requests[1].body.messages ?? chat.requests[1].body.input)[1]),
        /"<think>hm<\/think>Yes"/,
      );
    });

    ifServerRuns('keeps turns apart when the server uses the same ids in each', async () => {
      const turn = (text) => reply(...p.start, ...ran('c', 'look', { text }, text), ...p.text(text), ...p.finish);
      const chat = connect(p, turn('one'), turn('two'));
      await chat.client.send('1');
      await chat.client.send('2');
      assert.deepEqual(
        chat.messages().map(({ role }) => role),
        ['user', 'assistant', 'user', 'assistant'],
      );
      assert.equal(new Set(chat.messages().map(({ id }) => id)).size, 4);
      assert.deepEqual(
        chat.parts('tool').map(({ output }) => output),
        ['one', 'two'],
      );
    });

    ifServerRuns('puts text that follows a finished call below its card', async () => {
      const chat = await play(p, p.start, p.text('a'), ran('c', 'look', {}, 'x'), p.text('b'), p.finish);
      const types = chat.messages()[1].parts.map(({ type }) => type);
      assert.deepEqual(
        types.filter((type) => type !== 'task'),
        ['text', 'tool', 'text'],
      );
    });

    ifCarries('carries tasks and artifacts, and leaves other values as data', async () => {
      const chat = await play(
        p,
        p.carry('task', { id: 't', title: 'Plan', status: 'in_progress', steps: [{ id: 's', title: 'Look' }] }),
        p.carry('task', { id: 't', status: 'Done' }),
        p.carry('artifact', { id: 'a', title: 'notes.md', content: '# A' }),
        p.carry('artifact', { id: 'a', delta: 'B' }),
        p.carry('task', 'not an update'),
        p.finish,
      );
      const [task] = chat.parts('task');
      assert.deepEqual([task.title, task.status, task.steps.length], ['Plan', 'completed', 1]);
      assert.deepEqual(chat.parts('artifact'), [
        { type: 'artifact', id: 'a', version: 1, title: 'notes.md', mediaType: 'text/markdown', content: '# AB' },
      ]);
      assert.deepEqual(chat.parts('data'), [{ type: 'data', name: 'task', data: 'not an update' }]);
    });
  });

  describe(`${p.name}: failure`, () => {
    it('fails on an error event even if a finishing event follows', async () => {
      const chat = await play(p, p.start, p.text('half'), p.error('Overloaded'), p.finish);
      assert.deepEqual([chat.result.status, chat.result.error.message, chat.text()], ['failed', 'Overloaded', 'half']);
      assert.deepEqual([chat.store.status, chat.messages().at(-1).status], ['error', 'failed']);
    });

    it('fails on an error event that follows the finishing event', async () => {
      assert.equal((await play(p, answer('a'), p.error('Late'))).result.error.message, 'Late');
    });

    it('reports a body that is cut at any byte before its end, and keeps the whole events', async () => {
      const [opening, rest] = [sse(...p.start), sse(...p.text('one'), ...p.text('two'), ...p.finish)];
      for (let at = 0; at < rest.trimEnd().length; at++) {
        const chat = connect(p, streamOf([opening, rest.slice(0, at)]));
        const { error } = await chat.client.send('Hi');
        const whole = ['one', 'two'].filter((text) =>
          rest.slice(0, at).includes(sse(...p.text(text)).trimEnd()),
        ).length;
        assert.deepEqual([error?.code, chat.text()], ['cut_off', ['one', 'two'].slice(0, whole).join('')]);
      }
    });

    it('reports a connection that breaks, and cancels the cards with their input', async () => {
      const live = openReply(...p.start, ...p.call('c', 'look', { q: 1 }), ...p.text('half'));
      const chat = connect(p, live);
      const sent = chat.client.send('Hi');
      await until(chat.store, hasText('half'));
      live.break();
      assert.equal((await sent).error.code, 'cut_off');
      assert.deepEqual(
        chat.parts('tool').map(({ status, input }) => [status, input]),
        [['canceled', { q: 1 }]],
      );
      assert.equal(chat.requests.length, 1);
    });

    it('names a broken frame and keeps what came around it', async () => {
      const chat = await play(
        p,
        p.start,
        p.text('a'),
        [isSse ? '{"type": oops' : { line: '0:{"type": oops' }],
        p.text('b'),
        p.finish,
      );
      assert.deepEqual([chat.result.error.code, chat.text()], ['bad_frame', 'ab']);
      assert.match(chat.result.error.message, /not valid JSON: \{"type": oops/);
    });

    it('ends when the server leaves the connection open after an error', async () => {
      const live = openReply(...p.start, ...p.error('Overloaded'));
      assert.equal((await connect(p, live).client.send('Hi')).status, 'failed');
      assert.ok(live.isCanceled);
    });

    for (const [name, body] of Object.entries(WHOLE_REPLIES)) {
      it(`${name === p.name ? 'reads' : 'names'} a response of ${name} that is not streamed`, async () => {
        const chat = connect(p, Response.json(body));
        const { error } = await chat.client.send('Hi');
        const expected = name === p.name ? [undefined, undefined, 'whole'] : ['wrong_protocol', name, ''];
        assert.deepEqual([error?.code, error?.params.protocol, chat.text()], expected);
      });
    }

    for (const other of ALL_PROTOCOLS.filter((other) => other !== p)) {
      it(`names ${other.name} when the response is in that`, async () => {
        const { error } = (await play(p, other.start, other.text('a'), other.finish)).result;
        assert.equal(error.code, 'wrong_protocol');
        assert.ok(error.message.includes(`protocol="${other.name}"`));
      });
    }
  });

  describe(`${p.name}: stop and retry`, () => {
    it('aborts, keeps the text, shows no error and is free at once', async () => {
      const live = openReply(...p.start, ...p.text('half'));
      const chat = connect(p, live);
      const sent = chat.client.send('Hi');
      await until(chat.store, hasText('half'));
      live.write(...p.text(' late'));
      chat.client.stop();
      assert.deepEqual(
        [chat.store.status, chat.requests[0].init.signal.aborted, live.isCanceled],
        ['idle', true, true],
      );
      assert.deepEqual(await sent, { status: 'interrupted' });
      await new Promise(setImmediate);
      assert.deepEqual([chat.text(), chat.messages().at(-1).status], ['half', 'interrupted']);
    });

    it('drops the response to a superseded request that arrives during the new run', async () => {
      let deliver;
      const [old, fresh] = [openReply(...answer('old')), openReply(...p.start, ...p.text('new'))];
      const chat = connect(p, () => new Promise((resolve) => (deliver = resolve)), fresh);
      const first = chat.client.send('1');
      while (!deliver) await new Promise(setImmediate);
      const second = chat.client.send('2');
      assert.deepEqual(await first, { status: 'interrupted' });
      await until(chat.store, hasText('new'));
      deliver(old);
      while (!old.isCanceled) await new Promise(setImmediate);
      assert.equal(chat.store.status, 'streaming');
      fresh.write(...p.finish);
      fresh.close();
      assert.deepEqual([(await second).status, chat.text()], ['completed', 'new']);
    });

    ifServerRuns('retries with the finished calls and without the broken text, and loses neither', async () => {
      const broken = [...p.start, ...ran('c', 'send_mail', MAIL, 'SENT'), ...p.text('BROKEN')];
      const chat = connect(p, reply(...broken), reply(...answer('whole')));
      await chat.client.send('Hi');
      const results = await Promise.all([chat.client.retry(), chat.client.retry()]);
      assert.deepEqual(results, [{ status: 'completed' }, { status: 'completed' }]);
      const body = JSON.stringify(chat.requests[1].body);
      // AI SDK 4 has each text in `content` and again in `parts`.
      const questions = (body.split('"Hi"').length - 1) / (p === aiSdkV4 ? 2 : 1);
      assert.deepEqual([body.includes('SENT'), body.includes('BROKEN'), questions], [true, false, 1]);
      assert.deepEqual([chat.text(), chat.statuses(), chat.store.status], ['whole', ['completed'], 'idle']);
      assert.equal(textIn(chat.store.getSnapshot().branches[0].messages), 'BROKEN');
      await chat.client.retry();
      assert.equal(chat.requests.length, 2);
    });

    it('gives a stopped call an error result in the next request', async () => {
      const chat = connect(p, openReply(...p.start, ...p.call('c', 'look', {})), reply(...answer('ok')));
      void chat.client.send('1');
      await until(chat.store, () => chat.statuses()[0] === (p === openAiChat ? 'streaming' : 'running'));
      await chat.client.send('2');
      assert.deepEqual(chat.statuses(), ['canceled']);
      assert.match(JSON.stringify(chat.requests[1].body), /The call was stopped/);
    });

    it('leaves a call that nobody answers pending, with no follow-up', async () => {
      const chat = await play(p, p.start, p.call('c', 'set_theme', {}), p.finish);
      assert.deepEqual([chat.result.status, chat.statuses(), chat.requests.length], ['completed', ['pending'], 1]);
    });
  });
}

for (const p of PROTOCOLS) {
  const answer = (text) => [...p.start, ...p.text(text), ...p.finish];

  describe(`${p.name}: approval`, () => {
    const asking = () => reply(...p.start, ...p.call('c', 'send_mail', MAIL), ...p.ask('c'));
    const resumed = () => reply(...p.start, ...p.call('c', 'send_mail', MAIL), ...p.result('c', 'Sent'), ...p.finish);

    it('sends one decision, however many are given, and resumes on the same card', async () => {
      const chat = connect(p, asking(), resumed());
      assert.deepEqual(await chat.client.send('Hi'), { status: 'waiting_confirmation' });
      assert.equal(chat.store.status, 'waiting_confirmation');
      const results = await Promise.all([true, true, false].map((approved) => chat.client.respond('c', { approved })));
      assert.deepEqual(
        results.map(({ status, error }) => error?.code ?? status),
        ['completed', 'not_waiting', 'not_waiting'],
      );
      assert.equal(chat.requests.length, 2);
      assert.match(JSON.stringify(chat.requests[1].body), /"approved":true/);
      assert.deepEqual(
        chat.parts('tool').map(({ status, input, output }) => [status, input, output]),
        [['completed', MAIL, 'Sent']],
      );
    });

    it('keeps a declined call denied, with a result or without', async () => {
      for (const next of [resumed(), reply(...answer('Fine.'))]) {
        const chat = connect(p, asking(), next);
        await chat.client.send('Hi');
        await chat.client.respond('c', { approved: false, reason: 'Not now' });
        assert.deepEqual(chat.statuses(), ['denied']);
        assert.match(JSON.stringify(chat.requests[1].body), /"approved":false,"reason":"Not now"/);
      }
    });

    it('gives a second card to another call under the id of a denied one', async () => {
      const chat = connect(p, asking(), reply(...p.start, ...p.call('c', 'send_mail', { to: 'other' }), ...p.ask('c')));
      await chat.client.send('Hi');
      await chat.client.respond('c', { approved: false });
      assert.deepEqual(
        chat.parts('tool').map(({ status, input }) => [status, input]),
        [
          ['denied', MAIL],
          ['waiting_confirmation', { to: 'other' }],
        ],
      );
      await chat.client.retry();
      assert.equal(chat.requests.length, 2);
    });

    for (const [how, again] of Object.entries({
      retry: (client) => client.retry(),
      answer: (client) => client.respond('c', { approved: true }),
    })) {
      it(`sends a failed decision again by ${how}`, async () => {
        const chat = connect(p, asking(), new Response('Busy', { status: 503 }), resumed());
        await chat.client.send('Hi');
        assert.equal((await chat.client.respond('c', { approved: true })).error.message, 'Busy');
        assert.deepEqual([chat.store.status, chat.statuses()], ['error', ['waiting_confirmation']]);
        assert.deepEqual(await again(chat.client), { status: 'completed' });
        assert.deepEqual({ ...chat.requests[2].body, runId: 0 }, { ...chat.requests[1].body, runId: 0 });
        assert.deepEqual([chat.statuses(), chat.messages().length], [['completed'], 2]);
      });
    }

    it('closes an approval when its call gets a result', async () => {
      const chat = await play(
        p,
        p.start,
        p.call('c', 'send_mail', MAIL),
        p.ask('c'),
        p.start,
        p.result('c', 'Sent'),
        p.finish,
      );
      assert.deepEqual([chat.result.status, chat.statuses()], ['completed', ['completed']]);
    });

    it('can be answered after a restore', async () => {
      const before = connect(p, asking());
      await before.client.send('Hi');
      const chat = connect(p, resumed());
      chat.client.restore(before.store.getTranscript());
      assert.deepEqual(await chat.client.respond('c', { approved: true }), { status: 'completed' });
      assert.deepEqual(chat.statuses(), ['completed']);
    });

    it('refuses an invalid decision', async () => {
      const chat = connect(p, asking());
      await chat.client.send('Hi');
      for (const answer of [undefined, {}, { approved: 'yes' }, { answer: 1 }]) {
        assert.equal((await chat.client.respond('c', answer)).error.code, 'bad_answer');
      }
      assert.deepEqual([chat.statuses(), chat.requests.length], [['waiting_confirmation'], 1]);
    });
  });
}
