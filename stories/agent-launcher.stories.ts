import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { Agent } from '../src/entries/core.js';
import { reportAgent } from './support/report-agent.js';
import { chinese, english } from './support/report.js';
import { startWith } from './support/session.js';
import { LONG_TITLE, LONG_TITLES } from './support/overfull.js';

interface Args {
  agent: Agent;
  heading: string;
  suggestions: string[];
  position: string;
  color: string;
  open: boolean;
}
type Story = StoryObj<Args>;

export default {
  title: 'Elements/agent-launcher',
  component: 'agent-launcher',
  // It floats over the whole window, so each story needs a window of its own.
  parameters: { fillsPage: true, docs: { story: { inline: false, height: '640px' } } },
  args: {
    agent: reportAgent(english),
    heading: 'Support',
    suggestions: [english.prompt],
    position: 'right',
    color: '',
    open: true,
  },
  argTypes: {
    heading: { control: 'text' },
    suggestions: { control: 'object' },
    position: { control: 'select', options: ['right', 'left', 'top-right', 'top-left'] },
    color: { control: 'color' },
    open: { control: 'boolean' },
  },
  render: ({ agent, heading, suggestions, position, color, open }, { parameters }) =>
    html`<agent-launcher .persist=${'off'} .agent=${agent} .heading=${heading} .suggestions=${suggestions} position=${position} .color=${color} ?open=${open} ${startWith(parameters.prompt)}></agent-launcher>`,
} satisfies Meta<Args>;

export const Open: Story = {};

/** The agent works behind the closed panel. The mark appears when it needs an approval. */
export const Unread: Story = { args: { open: false }, parameters: { prompt: english.prompt } };

/** Icons and text turn black or white, whichever is easier to read on the colour. */
export const Branded: Story = { args: { color: '#ffd60a', position: 'left' } };

export const Live: Story = { parameters: { prompt: english.prompt } };

export const Overfull: Story = { args: { heading: LONG_TITLE, suggestions: LONG_TITLES } };

export const Chinese: Story = {
  args: { agent: reportAgent(chinese), heading: '', suggestions: [chinese.prompt] },
  globals: { language: 'zh-Hans' },
};
