import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { register } from '../../../src/core/registry/registry.js';
import {
  button,
  buttonsNamed,
  deep,
  deepAll,
  deepFocus,
  deepText,
  drawn,
  eventually,
  saved,
  shows,
} from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { alone, answer, CHAT, click, mount, record, textsOf } from '../../support/page.js';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const PICKER = '<agent-session src="/agent"><agent-tool-picker></agent-tool-picker></agent-session>';
const setTheme = {
  name: 'set_theme',
  description: 'Changes the <b>theme</b>',
  parameters: {
    type: 'object',
    properties: { theme: { enum: ['light', 'dark'], description: 'Which one' } },
    required: ['theme'],
  },
  execute: () => 'ok',
};

/** Stands in for the MCP extra, and gives the hosts of the connections that are made. */
function connections() {
  const hosts = [];
  register({ services: { mcp: { connect: (host) => void hosts.push(host) } } });
  return hosts;
}

describe('agent-tool-picker', () => {
  it('says what will appear, then shows tools in groups with their parameters', async () => {
    const { session } = await mount(PICKER);
    await shows(session, 'Tools that the agent can use will appear here.');
    session.tools = [setTheme, 'web_search'];
    await shows(session, 'Changes the <b>theme</b>');
    expect(deepAll(session, '[part=group]').map(({ ariaLabel }) => ariaLabel)).to.eql([
      'In this page',
      'On the agent’s server',
    ]);
    (await button(session, 'Details of Set theme')).click();
    await shows(session, 'Which one');
    expect(textsOf(session, 'dt')).to.eql(['theme light | dark · required']);
  });

  it('keeps a tool that is off from the agent, unless the page cancels the change', async () => {
    const { page, session, requests } = await mount(PICKER, answer(agUi.text('Hi')));
    session.tools = [setTheme, 'web_search'];
    await shows(session, 'Web search');
    const [theme, search] = deepAll(session, 'input');
    await click(theme);
    const asked = record(page, 'agent-tool-toggle', { cancel: true });
    await click(search);
    await drawn();
    expect([theme.checked, search.checked, asked]).to.eql([false, true, [{ name: 'web_search', isOn: false }]]);
    await session.send('Go');
    expect(requests[0].body.tools.map(({ name }) => name)).to.eql(['web_search']);
  });

  it('follows an MCP server from connecting through failure and Retry to its tools', async () => {
    const hosts = connections();
    const { session } = await mount(PICKER.replace('src=', 'mcp="/mcp" src='));
    await shows(session, 'Connecting…');
    (await eventually(() => hosts[0])).onError(new Error('The token has expired'));
    await shows(session, 'The token has expired');
    await click(await button(session, 'Retry'));
    await shows(session, 'Connecting…');
    expect(deepFocus().part.value).to.equal('group');
    (await eventually(() => hosts[1])).onTools([], 'Harbour');
    await shows(session, 'This server offers no tools.');
    hosts[1].onTools([setTheme], 'Harbour');
    await shows(session, 'Set theme');
    expect(deepText(session)).to.include(`Harbour${location.host}`);
  });

  it('opens from agent-chat, only where there are tools, and works by keyboard', async () => {
    await import('axe-core/axe.min.js');
    const { session } = await mount(CHAT);
    expect(buttonsNamed(session, 'Tools')).to.eql([]);
    session.tools = [setTheme];
    const opener = await button(session, 'Tools');
    opener.focus();
    await sendKeys({ press: 'Enter' });
    await shows(session, 'Set theme');
    await sendKeys({ press: 'Tab' });
    await sendKeys({ press: 'Space' });
    expect(session.toolbox.isOn('set_theme')).to.equal(false);
    await sendKeys({ press: 'Tab' });
    await sendKeys({ press: 'Enter' });
    await shows(session, 'Which one');
    expect((await window.axe.run(session)).violations.map(({ id }) => id)).to.eql([]);
    await sendKeys({ press: 'Escape' });
    expect([deep(session, ':popover-open'), deepFocus() === opener]).to.eql([undefined, true]);
  });
});

describe('tool-call-card with MCP', () => {
  const call = { type: 'tool', id: 'c', name: 'chart', status: 'completed', input: { place: 'Bergen' } };
  async function opened(output) {
    const card = await alone('tool-call-card', { call: { ...call, output } });
    deep(card, '[part=head]').click();
    await drawn();
    return card;
  }

  it('shows progress only while the call runs', async () => {
    const progress = { progress: 1, total: 4, message: 'Page 1' };
    const card = await alone('tool-call-card', { call: { ...call, status: 'running', progress } });
    expect([deep(card, 'progress').position, textsOf(card, '.summary')]).to.eql([0.25, ['Page 1']]);
    card.call = { ...card.call, progress: { progress: 7 } };
    await eventually(() => deep(card, 'progress').position === -1);
    card.call = { ...call, progress };
    await eventually(() => !deep(card, 'progress'));
    expect(deepText(card)).not.to.include('Page 1');
  });

  it('shows each kind of content, links only by the URL policy, and loads no address', async () => {
    const card = await opened({
      content: [
        { type: 'text', text: '<i>Bergen</i>' },
        { type: 'image', mimeType: 'IMAGE/PNG', data: PIXEL },
        { type: 'image', mimeType: 'text/html,<p>', data: PIXEL },
        { type: 'resource', resource: { uri: 'file:///notes.txt', text: 'Calm seas' } },
        { type: 'resource', resource: { uri: 'file:///tides.csv', mimeType: 'text/csv', blob: btoa('a,b') } },
        { type: 'resource_link', name: 'map.png', mimeType: 'image/png', uri: '/map.png' },
        { type: 'resource_link', name: 'trap', uri: ' JavaScript:void 0' },
      ],
      structuredContent: { depth: 41 },
    });
    expect(textsOf(card, '.value-body').slice(1)).to.eql(['<i>Bergen</i>', 'depth: 41', 'Calm seas']);
    expect(deepAll(card, 'img').map(({ src }) => src)).to.eql([`data:image/png;base64,${PIXEL}`]);
    expect(deepAll(card, 'a').map(({ pathname }) => pathname)).to.eql(['/map.png']);
    expect(deepText(card)).to.include('trap').and.not.include(PIXEL);
    expect(await saved(() => buttonsNamed(card, 'tides.csv')[0].click())).to.eql([{ name: 'tides.csv', text: 'a,b' }]);
  });

  it('says when audio cannot be played', async () => {
    const card = await opened({ content: [{ type: 'audio', mimeType: 'audio/wav', data: PIXEL }] });
    await click(await button(card, 'Play'));
    await shows(card, 'Could not play');
  });

  it('keeps long text and many attachments behind Show all', async () => {
    const links = Array.from({ length: 30 }, (_, at) => ({ type: 'resource_link', name: `${at}`, uri: `/${at}` }));
    const card = await opened({ content: [{ type: 'text', text: `${'x'.repeat(10_000)}END` }, ...links] });
    expect([deepText(card).includes('END'), deepAll(card, 'a').length]).to.eql([false, 20]);
    for (const showAll of buttonsNamed(card, 'Show all')) showAll.click();
    await shows(card, 'END');
    expect(deepAll(card, 'a')).to.have.length(30);
  });

  it('shows as JSON what only looks like such a result', async () => {
    const text = { type: 'text', text: 'Hi' };
    for (const [output, shown] of [
      [{ content: [text], author: 'Agent' }, 'content: [1]0: {2}type: texttext: Hiauthor: Agent'],
      [{ content: [text, { type: 'video' }] }, 'content: [2]typetexttextHivideo'],
      [{ content: [] }, 'content: []'],
    ]) {
      expect(textsOf(await opened(output), '[aria-label=Result]')).to.eql([shown]);
    }
  });
});
