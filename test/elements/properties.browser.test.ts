import { expect, fixture } from '@open-wc/testing';
import { button, deep, deepAll, deepText, drawn, eventually } from '../support/dom.js';
import { agUi } from '../support/frames.js';
import { alone, answer, assistant, mount, record, textsOf, transcript } from '../support/page.js';

const TAGS = [
  ...['chat', 'launcher', 'composer', 'inspector', 'markdown', 'sources', 'stream', 'thread-list', 'tool-picker'].map(
    (name) => `agent-${name}`,
  ),
  ...['artifact-viewer', 'task-panel', 'tool-call-card', 'tool-call-list'],
];
const PARTS = [
  { type: 'text', text: 'Hello ![a](/a.png)' },
  { type: 'tool', id: 'c', name: 'run', status: 'waiting_confirmation', approval: { id: 'c' } },
  { type: 'task', id: 't', title: 'T', status: 'completed', steps: [] },
  { type: 'source', id: 's', title: 'S' },
  { type: 'artifact', id: 'd', version: 1, title: 'D', mediaType: 'text/html', content: '<img src="/a.png">' },
];

describe('properties as frameworks set them', () => {
  for (const blank of [null, undefined]) {
    it(`may each be ${blank}`, async () => {
      const { session } = await mount(
        `<agent-session>${TAGS.map((tag) => `<${tag}></${tag}>`).join('')}</agent-session>`,
      );
      for (const owner of [session, ...session.querySelectorAll('agent-chat, agent-launcher')])
        owner.restore(transcript(assistant(PARTS)));
      await drawn();
      const elements = [session, ...session.children];
      for (const element of elements) {
        for (const [name, { state }] of element.constructor.elementProperties)
          if (!state && name !== 'threadId') element[name] = blank;
      }
      await Promise.all(elements.map(({ updateComplete }) => updateComplete));
      await drawn();
      expect(deepText(session))
        .to.include('Hello')
        .and.not.match(/null|undefined/);
    });
  }

  it('take suggestions as the text of the attribute, which Vue and React give to the property', async () => {
    const chat = await alone('agent-chat', { suggestions: 'One | Two' });
    expect(textsOf(chat, '[part=suggestion]')).to.eql(['One', 'Two']);
  });

  it('leave a launcher reporting after open was undefined', async () => {
    const launcher = await alone('agent-launcher', { persist: 'off', open: undefined });
    const toggles = record(launcher, 'agent-launcher-toggle');
    (await button(launcher, 'Chat')).click();
    await drawn();
    expect(toggles).to.eql([{ open: true }]);
  });

  it("bring back the inspector's bounds when their attributes go", async () => {
    const markup =
      '<agent-session src="/a"><agent-inspector max-entries="2" max-bytes="9"></agent-inspector></agent-session>';
    const { session } = await mount(markup, answer(agUi.text('Hi')));
    for (const name of ['max-entries', 'max-bytes']) session.firstChild.removeAttribute(name);
    await session.send('Go');
    await eventually(() => deepAll(session, '[part=entry]').length > 3);
  });

  it("take null for what a host's own call or task lacks", async () => {
    const approval = { id: 'c', expiresAt: null };
    await button(await alone('tool-call-card', { call: { ...PARTS[1], approval } }), 'Approve');
    const card = await alone('tool-call-card', { call: { ...PARTS[1], status: 'running', startedAt: null } });
    const steps = [{ id: 's', title: 'S', status: 'running', steps: null, toolCallIds: null }];
    const task = { ...PARTS[2], status: 'running', startedAt: null, steps };
    const panel = await alone('task-panel', { task, folded: true });
    expect([...textsOf(card, '.state'), ...textsOf(panel, '.summary')]).to.eql(['Running', 'S']);
  });
});

describe('a plan that is drawn out of sight', () => {
  it('starts folded in a launcher that opens later', async () => {
    const launcher = await fixture('<agent-launcher persist="off"></agent-launcher>');
    const steps = [{ id: 's', title: 'Read', status: 'pending' }];
    launcher.restore(transcript(assistant([{ ...PARTS[2], steps }])));
    const head = await eventually(() => deep(launcher, 'task-panel') && deep(deep(launcher, 'task-panel'), '.head'));
    launcher.open = true;
    await eventually(() => head.checkVisibility());
    await drawn().then(drawn).then(drawn);
    expect(head.ariaExpanded).to.equal('false');
  });

  it('starts open in a wide stream that shows later', async () => {
    const steps = [{ id: 's', title: 'Read', status: 'pending' }];
    const messages = [assistant([{ ...PARTS[2], steps }])];
    const stream = await alone('agent-stream', { style: 'display: none', messages });
    stream.style.display = '';
    await eventually(() => deep(stream, '[part=step]')?.checkVisibility());
  });
});
