import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { action } from 'storybook/actions';
import type { PageTool, ToolGroup, ToolOffer } from '../src/entries/core.js';
import { LONG_NAME, LONG_TITLE, LONG_TITLES } from './support/overfull.js';
import { press } from './support/press.js';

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

export default {
  title: 'Elements/agent-tool-picker',
  component: 'agent-tool-picker',
  argTypes: { groups: { control: 'object' } },
  render: ({ groups }) => html`<agent-tool-picker .toolbox=${offerOf(groups)}></agent-tool-picker>`,
} satisfies Meta<Args>;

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

export const SigningIn: Story = {
  args: {
    groups: [
      { ...server, status: 'failed', error: notSignedIn, tools: [], signIn: action('signIn') },
      { ...connected, signOut: action('signOut') },
    ],
  },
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
