import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { toMarkdown } from '../../../src/elements/agent-thread-list/to-markdown.js';
import { translatorFor } from '../../../src/ui/strings/strings.js';
import { button, buttonsNamed, deep, deepAll, deepText, drawn, eventually, shows } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { messagesOf, opened, settled } from '../../support/long-thread.js';
import { alone, answer, assistant, CHAT, fieldOf, mount, running, textsOf, transcript } from '../../support/page.js';
import { by, started } from '../../support/subagents.js';

const text = (words) => ({ type: 'text', text: words });
const delegation = (agent, parts, fields = {}) => ({
  type: 'tool',
  id: agent,
  name: 'task',
  status: 'completed',
  input: { description: `A job for ${agent}` },
  messages: [assistant(parts, { agent })],
  ...fields,
});
const headsOf = (root) => deepAll(root, 'button.head');
const DELEGATE = [...agUi.call('a', 'task', { description: 'Find the fault' }), ...started('A', 'fault_finder', 'a')];

describe('a subagent in the thread', () => {
  it('is a row with its name, its task and its latest step, which opens by keyboard', async () => {
    const { session, write } = await running();
    write(DELEGATE, by('A', agUi.text('**First.**\n\nReading **[sum.ts](https://exa')));
    const card = await eventually(() => deep(session, 'tool-call-card'));
    const step = () => card.querySelector(':scope > bdi')?.textContent.trim();
    await eventually(() => step() === 'Reading sum.ts');
    expect(textsOf(card, '.title, .summary.roomy')).to.eql(['Fault finder', 'Find the fault']);
    write(by('A', agUi.call('c', 'read_file', {})));
    await eventually(() => step() === 'Read file');
    expect(deep(session, '[part=subagent]')).to.equal(undefined);

    headsOf(card)[0].focus();
    await sendKeys({ press: 'Enter' });
    await eventually(() => card.querySelector('[part=subagent] strong'));
    expect([step(), card.querySelectorAll('tool-call-card').length]).to.eql([undefined, 1]);
    await expect(session).to.be.accessible();
    await sendKeys({ press: 'Enter' });
    await eventually(() => !card.querySelector('[part=subagent]'));
  });

  it('cites its own search', async () => {
    const output = [{ title: 'Refunds', url: 'https://example.com/refunds' }];
    const search = { type: 'tool', id: 's', name: 'web_search', status: 'completed', input: {}, output };
    const messages = [assistant([delegation('finder', [search, text('Within 30 days [1].')])])];
    const stream = await alone('agent-stream', { messages });
    (await eventually(() => headsOf(stream)[0])).click();
    expect((await eventually(() => deep(stream, '[part=citation]'))).href).to.equal(output[0].url);
  });

  it('opens every row around an approval, and stays open after the answer', async () => {
    const asking = [
      ...agUi.start,
      ...DELEGATE,
      ...by('A', agUi.call('b', 'task', {})),
      ...started('B', 'mailer', 'b', 'A'),
      ...by('B', agUi.call('c', 'send_mail', MAIL)),
      ...agUi.ask('c'),
    ];
    const rest = answer(by('B', agUi.result('c', 'sent'), agUi.text('It is sent.', 'm2')));
    const { session, requests } = await mount(CHAT, answer(asking), rest);
    await session.send('Go');
    const approve = await button(session, 'Approve');
    headsOf(session).forEach((head) => head.click());
    await drawn();
    expect(approve.isConnected && approve.getBoundingClientRect().height > 0).to.equal(true);
    expect(textsOf(session, '.state')).to.eql(['Needs approval', 'Needs approval', 'Needs approval']);
    approve.click();
    await shows(session, 'It is sent.');
    expect(requests[1].body.resume[0].interruptId).to.equal('c');
  });

  it('offers no action on its messages, and keeps its text as text', async () => {
    const prompt = { id: 'p', role: 'user', status: 'completed', parts: [text('<img src=x>')] };
    const call = delegation('<b>x</b>', [text('Done')]);
    const stream = await alone('agent-stream', {
      messages: [assistant([{ ...call, messages: [prompt, ...call.messages] }])],
    });
    headsOf(stream)[0].click();
    await shows(stream, '<img src=x>');
    expect([textsOf(stream, '.title'), deepAll(stream, 'img, b'), buttonsNamed(stream, 'Copy')]).to.eql([
      ['<b>x</b>'],
      [],
      [],
    ]);
  });

  it('is left to a host that draws its tool', async () => {
    const renderers = { task: (call, { container }) => void (container.textContent = `Mine: ${call.messages.length}`) };
    const stream = await alone('agent-stream', {
      renderers,
      messages: [assistant([delegation('scout', [text('Seen')])])],
    });
    await shows(stream, 'Mine: 1');
    expect(deepText(stream)).not.to.contain('Seen');
  });

  it('shows an approval whatever draws its call', async () => {
    const asking = {
      type: 'tool',
      id: 'c',
      name: 'pay',
      status: 'waiting_confirmation',
      input: {},
      approval: { id: 'c' },
    };
    for (const [fields, renderers] of [[{ mapped: true }], [{}, { task: () => undefined }]]) {
      const messages = [assistant([delegation('scout', [asking], { status: 'pending', ...fields })])];
      await button(await alone('agent-stream', { renderers, messages }), 'Approve');
    }
  });

  it('is searched, and opens at a match', async () => {
    const parts = [delegation('outer', [delegation('inner', [text('A nee**dle**')])])];
    const { session } = await opened(messagesOf(3000, { 801: { parts } }));
    fieldOf(session).focus();
    await sendKeys({ press: 'Control+f' });
    await sendKeys({ type: 'needle' });
    await settled();
    const current = await eventually(() => [...(CSS.highlights.get('agent-current-match') ?? [])][0]);
    expect([String(current), deep(session, '.search [role="status"]').textContent]).to.eql(['needle', '1 of 1']);
  });

  it('is exported as a quote, with no result that only repeats it', () => {
    const call = delegation('outer', [delegation('inner', [text('Deep')], { output: 7 }), text('Found')], {
      output: 'Found',
    });
    const lines = toMarkdown(transcript(assistant([call])), 'Title', translatorFor('en')).split('\n');
    expect(lines.filter((line) => /Tool|Result|Deep|Found/.test(line))).to.eql([
      '**Tool:** outer (Done)',
      '> **Tool:** inner (Done)',
      '> > Deep',
      '> **Result:**',
      '> Found',
    ]);
  });
});

describe('a handoff', () => {
  const speaking = (...agents) => agents.map((agent, id) => assistant([text('Hello')], { id: `${id}`, agent }));

  it('names each agent where it takes over', async () => {
    const stream = await alone('agent-stream', { messages: speaking('triage', 'triage', 'billing_desk', 'triage') });
    expect(textsOf(stream, '[part=speaker]')).to.eql(['Triage', 'Billing desk', 'Triage']);
  });

  it('names nobody where one agent speaks', async () => {
    for (const agents of [
      ['triage', 'triage'],
      ['model', undefined],
    ])
      expect(textsOf(await alone('agent-stream', { messages: speaking(...agents) }), '[part=speaker]')).to.eql([]);
  });
});
