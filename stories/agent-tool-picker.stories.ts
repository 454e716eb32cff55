import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html, type TemplateResult } from 'lit';
import { action } from 'storybook/actions';
import type { PageTool, ToolGroup, ToolOffer } from '../src/entries/core.js';
import { indent, toCode, writtenAs } from './support/copy.js';
import { LONG_NAME, LONG_TITLE, LONG_TITLES } from './support/overfull.js';
import { press } from './support/press.js';
import { reportAgent } from './support/report-agent.js';
import { english } from './support/report.js';

interface Args {
  groups: ToolGroup[];
}
type Story = StoryObj<Args>;

const setTheme: PageTool = {
  name: 'set_theme',
  description: 'Changes the theme of the page.',
  parameters: { type: 'object', properties: { theme: { enum: ['light', 'dark'] } }, required: ['theme'] },
};
const findFerry: PageTool = {
  name: 'find_ferry',
  description: 'Finds the next sailings between two harbours.',
  parameters: {
    type: 'object',
    properties: {
      from: { type: 'string', description: 'The harbour of departure' },
      to: { type: 'string', description: 'The harbour of arrival' },
      count: { type: 'integer', description: 'How many sailings to list' },
    },
    required: ['from', 'to'],
  },
};
const server = { origin: 'mcp', url: 'https://ferries.example.com/mcp' } as const;
const connected: ToolGroup = { ...server, name: 'Ferries', status: 'ready', tools: [findFerry] };

/** An offer with no connections behind it. Retry always succeeds. */
function offerOf(groups: ToolGroup[]): ToolOffer {
  const off = new Set<string>();
  let redraw: (() => void) | undefined;
  return {
    get groups() {
      return groups;
    },
    isOn: (name) => !off.has(name),
    setOn: (name, isOn) => void off[isOn ? 'delete' : 'add'](name),
    reconnect() {
      groups = groups.map((group) => (group.status === 'failed' ? connected : group));
      redraw?.();
    },
    subscribe(listener) {
      redraw = listener;
      return () => (redraw = undefined);
    },
  };
}

const codeOf = (groups: ToolGroup[]): string => `{
${indent(`groups: ${toCode(groups)}`)},
  off: new Set(),
  isOn(name) { return !this.off.has(name); },
  setOn(name, isOn) { this.off[isOn ? 'delete' : 'add'](name); },
  reconnect: () => console.log('reconnect'),
  subscribe: () => () => {},
}`;

const pickerOf = (groups: ToolGroup[]): TemplateResult =>
  html`<agent-tool-picker .toolbox=${writtenAs(offerOf(groups), codeOf(groups))}></agent-tool-picker>`;

const logging = (name: string): (() => void) => writtenAs(action(name), `() => console.log('${name}')`);

export default {
  title: 'Elements/agent-tool-picker',
  component: 'agent-tool-picker',
  argTypes: { groups: { control: 'object' } },
  render: ({ groups }) => pickerOf(groups),
} satisfies Meta<Args>;

/** In a session, it lists that session's tools and MCP servers. The other stories give it a `toolbox` of their own. */
export const InASession: Story = {
  render: () =>
    html`<agent-session .agent=${reportAgent(english)} .tools=${[setTheme, findFerry]}>
      <agent-tool-picker></agent-tool-picker>
    </agent-session>`,
};

export const EveryOrigin: Story = {
  args: {
    groups: [
      { origin: 'page', status: 'ready', tools: [setTheme] },
      { origin: 'server', status: 'ready', tools: [{ name: 'web_search' }] },
      connected,
    ],
  },
};

export const Connecting: Story = { args: { groups: [{ ...server, status: 'connecting', tools: [] }] } };

export const Failed: Story = {
  args: {
    groups: [{ ...server, status: 'failed', error: { code: 'mcp', message: 'The token has expired.' }, tools: [] }],
  },
};

const notSignedIn = { code: 'mcp_sign_in', message: 'Sign in to use this server.' };

// Not in `args`, whose functions Storybook replaces.
export const SigningIn: Story = {
  render: () =>
    pickerOf([
      { ...server, status: 'failed', error: notSignedIn, tools: [], signIn: logging('signIn') },
      { ...connected, signOut: logging('signOut') },
    ]),
};

export const Empty: Story = { args: { groups: [] } };

export const Overfull: Story = {
  args: {
    groups: [
      {
        ...connected,
        name: LONG_TITLE,
        tools: LONG_TITLES.map((description, index) => ({ name: `${LONG_NAME}_${index}`, description })),
      },
    ],
  },
};

export const Details: Story = { ...EveryOrigin, tags: ['!autodocs'], play: press('[aria-expanded]') };

export const Chinese: Story = { ...EveryOrigin, globals: { language: 'zh-Hans' } };
