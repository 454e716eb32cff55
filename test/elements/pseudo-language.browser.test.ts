import { expect } from '@open-wc/testing';
import { setViewport } from '@web/test-runner-commands';
import { register } from '../../src/core/registry/registry.js';
import { ERROR_MESSAGES, Failure, ownError } from '../../src/core/errors.js';
import { mcpError } from '../../src/features/mcp/strings.js';
import diffView from '../../src/features/coding/diff/diff-view.js';
import { openReply } from '../support/backend.js';
import { button, deep, deepAll, drawn, eventually } from '../support/dom.js';
import { agUi } from '../support/frames.js';
import { alone, answer, assistant, mount, transcript } from '../support/page.js';
import { bypasses, keysIn, PSEUDO } from '../support/pseudo-language.js';

const PARTS = [
  'agent-stream',
  'agent-composer',
  'tool-call-list',
  'task-panel',
  'artifact-viewer',
  'agent-sources',
  'agent-thread-list',
  'agent-tool-picker',
  'agent-inspector',
];
const WORKSPACE = `<agent-session src="/agent" always-allow>${PARTS.map((tag) => `<${tag}></${tag}>`).join('')}</agent-session>`;
const MARKDOWN = [
  '# Глава',
  'Текст[^а] [1] ![](https://x.test/a.png)',
  '> [!NOTE]\n> Важно',
  '- [x] Дело',
  '|а|б|\n|-|-|\n|в|г|',
  '```\nкод\n```',
  '[^а]: Сноска',
].join('\n\n');
const SCHEMA = {
  type: 'object',
  properties: { имя: { type: 'string', minLength: 9 }, вид: { enum: ['а', 'б'] }, да: { type: 'boolean' } },
  required: ['вид'],
};
const STATUSES = ['pending', 'running', 'waiting_confirmation', 'completed', 'failed', 'canceled'];
const user = { id: 'u', role: 'user', status: 'completed', parts: [{ type: 'text', text: 'Привет' }] };
const call = (id, fields) => ({
  type: 'tool',
  id,
  name: 'поиск',
  status: 'completed',
  input: { что: 'это' },
  ...fields,
});
const version = (number, mediaType, content) => ({
  type: 'artifact',
  id: 'a',
  version: number,
  title: '',
  mediaType,
  content,
});

/** Names of formats, hosts, tools and error codes, JSON's sizes and indexes, and the inspector's view of the wire and of `status`. */
const isData = (text, element) =>
  /^(Markdown|CSV|web_search|send_mail|string|boolean)$|x\.test/.test(text) ||
  (element.matches('.value-body .muted') && /^[[{]?\d+[\]}]?$/.test(text)) ||
  (element.matches('dd') && /^(idle|submitted|streaming|waiting_confirmation|error)$/.test(text)) ||
  // A site's initial, and a footnote's marker, which has the digits that the browser gives its list.
  (element.matches('.source .mark[aria-hidden=true], .footnote-marker button') && text.length === 1) ||
  element.matches('.alert code, .log .row > span, .log pre, .state[role=region]');

const shown = (root, key) => eventually(() => keysIn(root).includes(key), `the string "${key}"`);
const press = async (root, key) => ((await button(root, `⟦${key}⟧`)).click(), drawn());

/** Checks what shows, then again with everything unfolded. The keys prove that the state was reached. */
async function check(root, ...keys) {
  const found = bypasses(root, isData);
  for (let depth = 0; depth < 2; depth++) {
    for (const closed of deepAll(root, 'button[aria-expanded="false"]')) closed.click();
    await drawn();
    found.push(...bypasses(root, isData));
  }
  for (const key of keys) await shown(root, key);
  expect([...new Set([...found, ...bypasses(root, isData)])]).to.eql([]);
}

describe('in a pseudo-language, nothing bypasses the table', () => {
  before(() => {
    // Where test files share a tab, the launcher would open another's conversation.
    sessionStorage.clear();
    document.documentElement.lang = PSEUDO;
    register({ services: { diff: diffView } });
    return setViewport({ width: 1200, height: 2000 });
  });
  after(() => setViewport({ width: 800, height: 600 }));

  it('in any element with nothing to show', async () => {
    const others = ['agent-chat', 'agent-launcher', 'agent-markdown', 'tool-call-card'];
    const { page } = await mount(WORKSPACE + others.map((tag) => `<${tag}></${tag}>`).join(''));
    const { modules } = await (await fetch('/custom-elements.json')).json();
    const tags = modules.flatMap(({ declarations }) => declarations.flatMap(({ tagName }) => tagName ?? []));
    expect(tags.filter((tag) => !deep(page, tag))).to.eql([]);
    await check(page, 'greeting', 'chat', 'noTasks', 'noTools', 'noArtifacts', 'noSources', 'noToolCalls', 'log');
  });

  it('in every kind of part, in every status', async () => {
    const { page, session } = await mount(WORKSPACE);
    const steps = STATUSES.map((status) => ({ id: status, title: 'Шаг', status }));
    const parts = [
      { type: 'reasoning', text: 'Хм' },
      { type: 'source', id: 's', url: 'https://x.test/', title: 'Сайт' },
      { type: 'text', text: MARKDOWN },
      ...['failed', 'canceled', 'denied'].map((status) => call(status, { status, input: {} })),
      call('long', { output: 'я'.repeat(12_000) }),
      call('tree', { output: { список: [{ а: 'б' }, { а: ['в'] }] } }),
      call('search', { name: 'web_search', output: [{ title: 'Сайт', url: 'https://x.test/' }] }),
      call('mcp', { output: { content: [{ type: 'audio', data: 'AAAA', mimeType: 'audio/wav' }] } }),
      { type: 'question', id: 'q', status: 'completed', answer: { имя: 'а', вид: 'б' } },
      { type: 'file', mediaType: 'application/pdf', url: 'data:application/pdf,' },
      { type: 'data', name: 'данные', data: 'а' },
      { type: 'task', id: 't', title: '', status: 'failed', steps, startedAt: 1, finishedAt: 95_000 },
      version(1, 'text/markdown', 'Раз'),
    ];
    session.restore(transcript(user, assistant(parts, { status: 'interrupted' })));
    await drawn();
    await check(page, 'thought', 'citation', 'footnote', 'copyCsv', 'showingPart', 'play', 'answered', 'finishedAt');
  });

  it('in a live run that ends in an approval and a question', async () => {
    const live = openReply(...agUi.start);
    const { page, session, requests } = await mount(WORKSPACE, live);
    const ended = session.send('Да');
    await eventually(() => requests.length);
    live.write({ type: 'REASONING_MESSAGE_CONTENT', messageId: 'r', delta: 'Хм' });
    await check(page, 'thinking', 'stop');
    live.write(...agUi.call('c', 'поиск', { имя: 'а' }));
    const interrupts = [
      { id: 'i', reason: 'tool_call', toolCallId: 'c' },
      { id: 'q', reason: 'input_required', message: 'Где?', responseSchema: SCHEMA },
    ];
    live.write({ type: 'RUN_FINISHED', outcome: { type: 'interrupt', interrupts } });
    live.close();
    await ended;
    await press(session, 'addReason');
    await press(session, 'submit');
    await check(page, 'allow', 'alwaysAllow', 'reason', 'rule_required');
  });

  it('in a message’s actions and versions', async () => {
    const { page, session } = await mount(WORKSPACE, answer(agUi.text('Раз')), answer(agUi.text('Два', 'm2')));
    await session.send('Да');
    await session.regenerate(session.getTranscript().messages.at(-1).id);
    await check(page, 'versionNumber', 'regenerate');
    await press(page, 'editMessage');
    await check(page, 'sendEdit');
  });

  it('in each of the library’s own errors', async () => {
    const codes = Object.keys(ERROR_MESSAGES);
    const params = (code) =>
      Object.fromEntries((ERROR_MESSAGES[code].match(/(?<=\{)\w+/g) ?? []).map((name) => [name, 7]));
    const messages = codes.map((id) => assistant([], { id, status: 'failed', error: ownError(id, params(id)) }));
    await check(await alone('agent-stream', { messages }), ...codes);
  });

  it('in a failed run', async () => {
    const { page, session } = await mount(
      WORKSPACE,
      new Response('', { status: 429, headers: { 'retry-after': '90' } }),
    );
    await session.send('Да');
    await check(page, 'http', 'retry');
  });

  it('in an artifact’s views', async () => {
    const lines = 'строка\n'.repeat(20);
    const artifact = [version(1, 'text/plain', `${lines}раз`), version(2, 'text/plain', `${lines}два`)];
    const viewer = await alone('artifact-viewer', { artifact });
    await press(viewer, 'changes');
    await check(viewer, 'moreLines', 'lineAdded', 'versionOf');
    await press(viewer, 'editArtifact');
    await check(viewer, 'editingVersion');
    await check(await alone('artifact-viewer', { artifact: version(1, 'text/csv', 'а,б') }), 'viewMissing');
    const page = version(1, 'text/html', '<img src="https://x.test/a.png"><script></script>');
    await check(await alone('artifact-viewer', { artifact: page }), 'blockedImages', 'runScripts');
  });

  it('in a chat with history, tools and attachments', async () => {
    register({ services: { mcp: { connect: (host) => host.onError(new Failure(mcpError('mcp_unreachable'))) } } });
    const markup = `<agent-chat src="/agent" persist="session" mcp="https://x.test/mcp" style="height: 900px"></agent-chat>`;
    const { page, session } = await mount(markup);
    session.tools = [{ name: 'поиск', description: 'Ищет', parameters: SCHEMA, execute: () => '' }, 'сервер'];
    await session.threads.opening;
    await session.threads.import({ ...transcript(user), id: 'old' }, Date.UTC(2020, 5, 15));
    deep(session, 'agent-composer').attach([new File(['а'], 'файл'), new File([], 'пусто')]);
    await press(session, 'tools');
    await check(page, 'removeFile', 'file_empty', 'mcp_unreachable', 'requiredParameter', 'rename');
  });

  it('and the check fails where something does', async () => {
    const composer = await alone('agent-composer', { placeholder: 'Type here', strings: { send: 'Go' } });
    const image = Object.assign(new Image(), { alt: 'Logo' });
    composer.shadowRoot.append(
      image,
      '⟦sources⟧ more',
      Object.assign(document.createElement('b'), { textContent: 12 }),
    );
    await drawn();
    expect(bypasses(composer, isData)).to.have.members([
      'placeholder of <textarea>: Type here',
      'aria-label of <button>: Go',
      'title of <button>: Go',
      'alt of <img>: Logo',
      'text of <agent-composer>: ⟦sources⟧ more',
      'text of <b>: 12',
    ]);
  });
});
