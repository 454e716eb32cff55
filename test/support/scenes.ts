// The elements in states that, between them, show every part.
import { backend, reply } from './backend.js';
import { button, deep, deepAll, drawn, eventually } from './dom.js';
import { agUi, MAIL } from './frames.js';
import { answer, assistant, transcript } from './page.js';

const text = (text) => ({ type: 'text', text });
const message = (id, role, ...parts) => assistant(parts, { id, role });
const call = (id, name, fields) => ({ type: 'tool', id, name, status: 'completed', input: MAIL, ...fields });
const artifact = (id, version) => ({
  type: 'artifact',
  id,
  version,
  title: id,
  mediaType: 'text/markdown',
  content: `Draft ${version}`,
});
const task = {
  type: 'task',
  id: 't',
  title: 'Plan',
  status: 'failed',
  steps: [{ id: 's', title: 'Look', status: 'failed', toolCallIds: ['s'] }],
};

export const CONVERSATION = [
  message('u', 'user', text('What is the plan for the launch?')),
  assistant([
    task,
    call('s', 'search', { output: 'Found' }),
    text('## The plan\n\nShip on **Monday**, as the [notes](https://example.com) say. Run `make`.\n\n- Write\n- Test'),
    artifact('Report', 1),
  ]),
];

const EVERYTHING = [
  message('s', 'system', text('Be brief')),
  message('u', 'user', text('Go'), { type: 'file', mediaType: 'text/plain', url: 'data:,a', name: 'a.txt' }),
  assistant(
    [
      { type: 'reasoning', text: 'Hmm' },
      task,
      call('s', 'web_search', { output: [{ title: 'Notes', url: 'https://example.com/' }] }),
      { type: 'source', id: '1', url: 'https://example.com/', title: 'Notes' },
      text('Monday [1]'),
      call('m', 'read', {
        output: { content: [{ type: 'resource_link', uri: 'https://example.com/', name: 'Notes' }] },
      }),
      call('d', 'task', {
        status: 'failed',
        messages: ['scout', 'writer'].map((agent) => assistant([text('Seen')], { id: agent, agent })),
      }),
      { type: 'question', id: 'q', status: 'completed', message: 'Where?', answer: 'Here' },
      artifact('Notes', 1),
      artifact('Report', 1),
      artifact('Report', 2),
    ],
    { usage: { totalTokens: 40 }, contextTokens: 40 },
  ),
];

const part = (root, name) => eventually(() => deep(root, `[part~=${name}]`), `the part ${name}`);

async function press(root, name) {
  (await button(root, name)).click();
  await drawn();
}

/** Plays each scene in `page`, and calls `look` whenever there is something new to see. */
export async function playScenes(page, look) {
  const add = async (tag, properties = {}) => {
    const element = page.appendChild(Object.assign(document.createElement(tag), properties));
    await drawn();
    return element;
  };
  const see = async (root, name) => look(await part(root, name));
  const unfold = async (root) => {
    for (const closed of deepAll(root, 'button[aria-expanded=false]')) closed.click();
    await drawn();
  };

  for (const tag of ['agent-sources', 'artifact-viewer', 'task-panel', 'tool-call-list'])
    await see(await add(tag), 'empty');
  await add('tool-call-list', {
    calls: [call('p', 'build', { status: 'running', progress: { progress: 1, total: 2 } })],
  });
  const coding = await add('agent-stream', {
    messages: [
      assistant([
        call('b', 'bash', { input: { command: 'ls' }, output: { output: 'a', exitCode: 1 } }),
        call('w', 'write_file', { input: { path: 'a', content: 'a' } }),
      ]),
    ],
  });
  await part(coding, 'terminal');
  deepAll(coding, '[part=head]').at(-1).click();
  await see(coding, 'file');
  await see(await add('artifact-viewer', { artifact: [...'abcde'].map((name) => artifact(`src/${name}`, 1)) }), 'tree');
  const waiting = ['x', 'y'].map((id) => call(id, 'publish', { status: 'waiting_confirmation', approval: { id } }));
  await see(await add('agent-stream', { messages: [assistant(waiting)] }), 'decide-all');
  const long = Array.from({ length: 200 }, (_, index) => message(`m${index}`, 'user', text('Line')));
  const stream = await add('agent-stream', { messages: long, style: 'height: 200px' });
  await eventually(() => deep(stream, '[part=scroller]').scrollTop);
  deep(stream, '[part=scroller]').scrollTop = 0;
  await see(stream, 'scroll-button');

  for (const tag of ['agent-chat', 'agent-launcher']) {
    const schema = { type: 'object', properties: { city: { type: 'string' } } };
    const interrupts = [{ id: 'q', reason: 'input_required', responseSchema: schema }];
    const { fetch } = backend(
      answer(agUi.text('Again')),
      reply(...agUi.start, ...agUi.error('Too busy')),
      reply(...agUi.start, ...agUi.call('c', 'send_mail', MAIL), ...agUi.ask('c')),
      reply(...agUi.start, { type: 'RUN_FINISHED', outcome: { type: 'interrupt', interrupts } }),
    );
    const tools = [{ name: 'locate', description: 'Finds', parameters: schema, execute: () => 'ok' }];
    const chat = await add(tag, {
      ...{
        src: '/agent',
        fetch,
        tools,
        suggestions: ['Plan'],
        persist: 'session',
        persistKey: crypto.randomUUID(),
        open: true,
      },
      style: 'height: 900px; width: 1000px; --agent-launcher-width: 1000px; --agent-launcher-height: 900px',
    });
    Object.assign(chat, {
      models: [{ id: 'fast', label: 'Fast', contextWindow: 100 }],
      followUps: ['Why?'],
      feedback: true,
    });
    const inspector = await add('agent-inspector', { store: chat.store });
    await see(chat, 'suggestion');
    (await part(chat, 'tools')).click();
    await part(chat, 'group');
    await unfold(deep(chat, 'agent-tool-picker'));
    await see(chat, 'parameters');
    deep(chat, 'agent-composer').attach([
      new File(['a'], 'a.txt', { type: 'text/plain' }),
      new File([new Uint8Array(21 << 20)], 'big.txt'),
    ]);
    await part(deep(chat, 'agent-composer'), 'notice');
    await see(chat, 'attachment');

    chat.restore(transcript(...EVERYTHING));
    await part(chat, 'artifact');
    await unfold(deep(chat, 'agent-stream'));
    await see(chat, 'results');
    for (const name of ['meter', 'usage', 'follow-up']) await part(chat, name);
    await press(chat, 'Good answer');
    await see(chat, 'comment');
    deepAll(chat, '[part=artifact]').at(-1).click();
    const viewer = await part(chat, 'panel');
    await press(viewer, 'Previous version');
    await see(viewer, 'notice');
    await press(viewer, 'Next version');
    await press(viewer, 'Edit');
    await see(viewer, 'editor');
    await press(chat, 'All sources');
    await see(chat, 'source');
    deep(chat, '[part~=user-message]').querySelector('.again button').click();
    await see(deep(chat, 'agent-stream'), 'editor');

    await chat.regenerate('a');
    await see(chat, 'versions');
    await chat.send('Fail');
    await see(chat, 'error');
    await chat.send('Mail it');
    await see(chat, 'buttons');
    chat.open = false;
    await chat.send('Ask me');
    if (tag === 'agent-launcher') await see(chat, 'unread');
    chat.open = true;
    await look(await eventually(() => deep(chat, '[part=question] [part=buttons]')));
    await see(inspector, 'entry');
    inspector.replay(inspector.getRecording());
    await see(inspector, 'replay');
    (await part(inspector, 'artifact')).click();
    await see(await eventually(() => deep(inspector, 'artifact-viewer'), 'the viewer'), 'body');

    await press(chat, 'Conversations');
    const list = await part(chat, 'threads');
    await see(list, 'thread');
    Object.assign(await part(list, 'search'), { value: 'mail it' }).dispatchEvent(new InputEvent('input'));
    await see(list, 'snippet');
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
    await chat.threads.pin(chat.threads.currentId, true);
    await see(list, 'problem').finally(() => (Storage.prototype.setItem = setItem));
    await chat.threads.retry();
    deep(list, '[aria-label^="Options for"]').click();
    await press(list, 'Delete');
    await see(list, 'notice');
    chat.remove();
  }
}
