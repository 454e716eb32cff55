import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { artifact, refused, rpc, said, status, statusOf, streamed, task, whole } from '../../support/a2a.js';
import { reply } from '../../support/backend.js';
import { connect } from '../../support/client.js';

async function after(response) {
  const chat = connect('a2a', response);
  const result = await chat.client.send('Hello');
  const texts = chat.parts('text').map(({ text }) => text);
  const steps = chat
    .parts('task')
    .flatMap((task) => (task.title ? task : task.steps))
    .map(({ title, status }) => `${title} ${status}`);
  return { ...chat, result, texts, steps };
}

const working = (...texts) => texts.map((text) => status('WORKING', text));
const completed = (...results) => after(streamed(task(), ...results, status('COMPLETED')));

describe('A2A messages and statuses', () => {
  it('reads a direct message with each kind of part', async () => {
    const file = { raw: '-_8=', filename: 'a.bin', mediaType: 'image/png,<b>' };
    const message = said('One', 'Two', { data: [1] }, file, { url: 'https://example.com/a.pdf' });
    const chat = await after(streamed({ message }));
    assert.equal(chat.result.status, 'completed');
    assert.deepEqual(chat.messages()[1].parts, [
      { type: 'text', text: 'One\n\nTwo' },
      { type: 'data', name: 'data', data: [1], visible: true },
      { type: 'file', url: 'data:image/png;base64,+/8=', mediaType: 'image/png', name: 'a.bin' },
      { type: 'file', url: 'https://example.com/a.pdf', mediaType: 'application/octet-stream' },
    ]);
  });

  it('lists notes as steps, and keeps their data out of sight', async () => {
    const call = status('WORKING', { data: { name: 'search' } });
    const chat = await after(
      streamed(task(), ...working('Searching', '正在阅读。'), call, status('COMPLETED', 'Done.')),
    );
    assert.deepEqual([chat.steps, chat.texts], [['Searching completed', '正在阅读。 completed'], ['Done.']]);
    assert.equal(chat.parts('data')[0].visible, false);
  });

  it('lists only the latest of very many notes', async () => {
    const chat = await completed(
      ...working(...Array.from({ length: 80 }, (_, at) => `Page ${at}.`)),
      artifact({}, 'Done'),
    );
    assert.deepEqual([chat.steps.length, chat.steps.at(-1)], [50, 'Page 79. completed']);
  });

  for (const tokens of [
    ['Certain', 'ly', '!', ' It is 3.', '14.'],
    ['The rate ', 'is high.'],
    ['你好', '世界', '。'],
  ]) {
    it(`reads the tokens of "${tokens.join('')}" as one answer, also if an artifact repeats them`, async () => {
      const chat = await completed(
        ...working('Looking it up.', ...tokens),
        artifact({ name: 'result' }, tokens.join('')),
      );
      assert.deepEqual([chat.steps, chat.texts], [['Looking it up. completed'], [tokens.join('')]]);
    });
  }

  it('keeps short notes as notes, and shows an answer that is like their end', async () => {
    for (const notes of [
      ['1/3', '2/3', '3/3'],
      ['Checking order 42... ', 'Items left: 3'],
    ]) {
      const chat = await after(streamed(task(), ...working(...notes), status('COMPLETED', '3')));
      assert.deepEqual([chat.steps, chat.texts], [notes.map((note) => `${note} completed`), ['3']]);
    }
    const chat = await after(streamed(task(), ...working('Is it', ' 13'), status('COMPLETED', '3')));
    assert.deepEqual(chat.texts, ['Is it 13', '3']);
  });

  it('takes all that was said for the answer if no other follows', async () => {
    for (const [pieces, separator] of [
      [['今日は良い天気', 'ですね。散歩に', '行きましょう。'], ''],
      [['First, open the lid.', 'Then pour the water.'], '\n\n'],
    ]) {
      const chat = await completed(...working(...pieces));
      assert.deepEqual([chat.steps, chat.texts], [[], [pieces.join(separator)]]);
    }
  });

  it('reads messages with one id as one, whether they come in pieces or grow', async () => {
    for (const pieces of [
      ['Donau', 'dampf', 'schiff'],
      ['Donau', 'Donaudampf', 'Donaudampfschiff'],
    ]) {
      const updates = working(...pieces);
      for (const { statusUpdate } of updates) statusUpdate.status.message.messageId = 'same';
      assert.deepEqual((await completed(...updates)).texts, ['Donaudampfschiff']);
    }
  });

  it('takes a note for the answer if nothing else comes, or if the answer repeats it', async () => {
    for (const rest of [[], [artifact({}, 'It is sunny.')]]) {
      const chat = await completed(...working('It is sunny.'), ...rest);
      assert.deepEqual([chat.steps, chat.texts], [[], ['It is sunny.']]);
    }
  });

  for (const [state, outcome, code, texts, step] of [
    ['FAILED', 'failed', 'agent', [], 'failed'],
    ['REJECTED', 'failed', 'a2a_rejected', ['Because.'], 'failed'],
    ['AUTH_REQUIRED', 'failed', 'a2a_auth_required', ['Because.'], 'completed'],
    ['CANCELED', 'interrupted', undefined, ['Because.'], 'canceled'],
  ]) {
    it(`ends a task that is ${state}`, async () => {
      const chat = await after(streamed(task(), ...working('Trying.'), status(state, 'Because.')));
      assert.deepEqual([chat.result.status, chat.result.error?.code], [outcome, code]);
      assert.deepEqual([chat.texts, chat.steps], [texts, [`Trying. ${step}`]]);
      if (state === 'FAILED') assert.equal(chat.result.error.message, 'Because.');
    });
  }

  it('writes a question with Markdown above its card', async () => {
    const chat = await after(streamed(task(), status('INPUT_REQUIRED', 'Which?\n\n- main\n- next')));
    assert.equal(chat.result.status, 'waiting_confirmation');
    assert.deepEqual([chat.texts, chat.parts('question')[0].message], [['Which?\n\n- main\n- next'], undefined]);
  });

  it('reads 0.3, with a message in the middle of a task', async () => {
    const file = { kind: 'file', file: { bytes: 'YQ==', name: 'a.txt', mimeType: 'text/plain' } };
    const chat = await after(
      streamed(
        { kind: 'task', id: 't1', contextId: 'c1', status: { state: 'submitted' } },
        { kind: 'message', messageId: 'm', role: 'agent', parts: [{ kind: 'text', text: 'Here.' }] },
        { kind: 'artifact-update', taskId: 't1', artifact: { artifactId: 'a', parts: [file] } },
        { kind: 'status-update', taskId: 't1', status: { state: 'input-required' }, final: true },
      ),
    );
    assert.deepEqual([chat.result.status, chat.texts], ['waiting_confirmation', ['Here.']]);
    assert.deepEqual(chat.parts('file'), [
      { type: 'file', url: 'data:text/plain;base64,YQ==', mediaType: 'text/plain', name: 'a.txt' },
    ]);
  });
});

describe('A2A artifacts', () => {
  const versions = (chat) => chat.parts('artifact').map(({ title, mediaType, content }) => [title, mediaType, content]);

  it('reads plain text as the answer, whether it is appended or sent whole each time', async () => {
    for (const rest of [artifact({ append: true }, 'is 3.'), artifact({}, 'It is 3.')]) {
      const first = artifact({ name: 'result' }, { text: 'It ', mediaType: 'text/plain' });
      const chat = await completed(first, rest, artifact({ lastChunk: true }, 'It is 3.'));
      assert.deepEqual([chat.texts, versions(chat)], [['It is 3.'], []]);
    }
  });

  it('parts the paragraphs of an answer, and not the chunks that a task has kept', async () => {
    const kept = (...parts) => task({ artifacts: [artifact({}, ...parts).artifactUpdate.artifact] });
    for (const [updates, text] of [
      [[artifact({}, 'Title', 'Para one.'), kept('Title', 'Para one.')], 'Title\n\nPara one.'],
      [[kept('Para one.', 'Para two.')], 'Para one.\n\nPara two.'],
      [[artifact({}, 'Cer'), kept('Cer', 'tain', 'ly 3.', '14')], 'Certainly 3.14'],
    ])
      assert.deepEqual((await completed(...updates)).texts, [text]);
  });

  it('grows two documents side by side', async () => {
    const chat = await completed(
      artifact({ name: 'a.csv' }, { text: 'x,', mediaType: 'text/plain' }),
      artifact({ artifactId: 'b', name: 'Page', append: true }, { text: '<p>', mediaType: 'text/html' }),
      artifact({ append: true, lastChunk: true }, 'y'),
      artifact({ artifactId: 'b', append: true }, 'Hi'),
    );
    assert.deepEqual(versions(chat), [
      ['a.csv', 'text/csv', 'x,y'],
      ['Page', 'text/html', '<p>Hi'],
    ]);
  });

  it('makes a version of each finished document that differs', async () => {
    const chat = await completed(
      ...['One', 'One', 'One more', 'Two'].map((text) => artifact({ name: 'a.md', lastChunk: true }, text)),
    );
    assert.deepEqual(
      chat.parts('artifact').map(({ content }) => content),
      ['One', 'One more', 'Two'],
    );
  });

  it('marks as incomplete only a document without its last chunk', async () => {
    for (const lastChunk of [true, false]) {
      const chunks = [artifact({ name: 'a.md' }, 'One'), artifact({ append: true, lastChunk }, ' two')];
      const chat = await after(streamed(task(), ...chunks, status('FAILED')));
      assert.equal(Boolean(chat.parts('artifact')[0].incomplete), !lastChunk);
    }
  });

  it('shows nothing twice when the whole task follows its updates', async () => {
    const [note, update] = [status('WORKING', 'Counting.'), artifact({ name: 'Sum' }, 'Three', { data: { sum: 3 } })];
    const chat = connect('a2a', ({ body }) => {
      const history = [body.params.message, note.statusUpdate.status.message];
      const end = task({ status: statusOf('COMPLETED'), history, artifacts: [update.artifactUpdate.artifact] });
      return streamed(task(), note, update, end);
    });
    await chat.client.send('Add');
    assert.deepEqual(
      chat.messages()[1].parts.map(({ type }) => type),
      ['task', 'text', 'data'],
    );
    assert.deepEqual([chat.text(), chat.parts('task')[0].title], ['Three', 'Counting.']);
  });
});

describe('A2A errors', () => {
  for (const [name, response, code, message] of [
    ['a JSON-RPC error with status 200', refused(-32005, 'No PDFs'), '-32005', /^No PDFs$/],
    ['an error in the stream', reply(rpc(task()), { error: { code: -32603, message: 'Broke' } }), '-32603', /^Broke$/],
    ['another protocol', reply({ type: 'RUN_STARTED' }), 'a2a_reply', /RUN_STARTED/],
    ['broken JSON', reply(rpc(task()), '{"result'), 'bad_frame', /result/],
    ['a result of no known kind', whole({ other: 1 }), 'cut_off', /closed/],
  ]) {
    it(`reports ${name}`, async () => {
      const { result } = await after(response);
      assert.deepEqual([result.status, result.error.code], ['failed', code]);
      assert.match(result.error.message, message);
    });
  }

  it('ignores frames that it does not know', async () => {
    const chat = await after(reply(rpc(task()), rpc({ other: 1 }), { ping: 1 }, rpc(status('COMPLETED', 'Done.'))));
    assert.deepEqual([chat.result.status, chat.texts], ['completed', ['Done.']]);
  });
});
