import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { Source } from '../src/entries/core.js';
import { findings, research, researchAgent } from './support/research-agent.js';
import { startWith } from './support/session.js';
import { LONG_TITLE, LONG_TITLES, LONG_URL } from './support/overfull.js';

interface Args {
  sources: Source[];
}
type Story = StoryObj<Args>;

export default {
  title: 'Elements/agent-sources',
  component: 'agent-sources',
  argTypes: { sources: { control: 'object' } },
  render: ({ sources }) => html`<agent-sources .sources=${sources}></agent-sources>`,
} satisfies Meta<Args>;

export const SeveralSources: Story = { args: { sources: findings(research.en) } };

export const CitedInAChat: Story = {
  render: () =>
    html`<agent-chat style="height: 560px" .agent=${researchAgent(research.en)} ${startWith(research.en.prompt)}></agent-chat>`,
};

export const Empty: Story = { args: { sources: [] } };

export const Overfull: Story = {
  args: {
    sources: LONG_TITLES.map((title, index) => ({ title, url: `${LONG_URL}/${index}`, snippet: LONG_TITLE.repeat(3) })),
  },
};

export const Chinese: Story = { args: { sources: findings(research.zh) }, globals: { language: 'zh-Hans' } };
