import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { ref } from 'lit/directives/ref.js';
import type { AgentSession } from '../src/entries/index.js';
import { press } from './support/press.js';

interface Args {
  titles: string[];
}
type Story = StoryObj<Args>;

const DAY_MS = 86_400_000;

function fill(session: AgentSession | undefined, titles: string[]): void {
  if (!session || session.threads.items.length) return;
  titles.forEach((title, index) => {
    const messages = [{ id: 'question', role: 'user', status: 'completed', parts: [{ type: 'text', text: title }] }];
    const transcript = { version: 1, id: `thread-${index}`, title, messages, state: {} };
    void session.threads.import(transcript, Date.now() - index ** 2 * DAY_MS);
  });
}

export default {
  title: 'Elements/agent-thread-list',
  component: 'agent-thread-list',
  args: { titles: ['This week’s support report', 'Why did first replies slow down in March?', 'Refund policy'] },
  argTypes: { titles: { control: 'object', table: { category: 'story' } } },
  render: ({ titles }) =>
    html`<agent-session ${ref((session) => fill(session as AgentSession | undefined, titles))}>
      <agent-thread-list style="width: 260px; height: 420px"></agent-thread-list>
    </agent-session>`,
} satisfies Meta<Args>;

export const Conversations: Story = {};

export const Empty: Story = { args: { titles: [] } };

export const Overfull: Story = { args: { titles: Array.from({ length: 120 }, (_, index) => `Ticket ${index + 1}`) } };

export const RowMenu: Story = { ...Conversations, tags: ['!autodocs'], play: press('li .icon-button') };

export const Chinese: Story = { args: { titles: ['本周的客服周报', '退款政策'] }, globals: { language: 'zh-Hans' } };
