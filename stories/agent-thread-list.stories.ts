import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html, type TemplateResult } from 'lit';
import type { AgentSession } from '../src/entries/index.js';
import { onceShown } from './support/copy.js';
import { press } from './support/press.js';

interface Args {
  titles: string[];
}
type Story = StoryObj<Args>;

const DAY_MS = 86_400_000;

const MESSAGES = [
  { id: 'question', role: 'user', status: 'completed', parts: [{ type: 'text', text: 'What changed?' }] },
  {
    id: 'answer',
    role: 'assistant',
    status: 'completed',
    parts: [{ type: 'text', text: 'The details are in the **weekly report**, on its second page.' }],
  },
];

/** A list on a host's store, of which one method may be down. */
function onStore(threads: object[], down?: 'list' | 'load'): TemplateResult {
  const heads = threads.map((fields, index) => ({
    version: 1,
    id: `${index}`,
    state: {},
    length: 2,
    revision: 'r',
    updatedAt: Date.now() - index * DAY_MS,
    ...fields,
  }));
  const storage = {
    list: async () => heads,
    load: async (id: string) => ({ head: heads[Number(id)], start: 0, messages: MESSAGES }),
    save: async () => true,
    delete: async () => undefined,
    ...(down && { [down]: () => Promise.reject(new Error('The store is down.')) }),
  };
  return html`<agent-session .storage=${storage}>
    <agent-thread-list style="width: 260px; height: 420px"></agent-thread-list>
  </agent-session>`;
}

function fill(session: AgentSession, titles: string[]): void {
  if (session.threads.items.length) return;
  titles.forEach((title, index) => {
    const transcript = { version: 1, id: `thread-${index}`, title, messages: MESSAGES, state: {} };
    void session.threads.import(transcript, Date.now() - index ** 2 * DAY_MS);
  });
}

/** The list shows what its session has stored, so the page to copy has a conversation beside it. */
const copy = html`<agent-session src="/api/chat" persist style="display: grid; grid-template: minmax(0, 1fr) auto / min(260px, 40%) minmax(0, 1fr); height: 420px">
  <agent-thread-list style="grid-row: span 2"></agent-thread-list>
  <agent-stream></agent-stream>
  <agent-composer style="margin-inline: 16px"></agent-composer>
</agent-session>`;

export default {
  title: 'Elements/agent-thread-list',
  component: 'agent-thread-list',
  parameters: { copy },
  args: { titles: ['This week’s support report', 'Why did first replies slow down in March?', 'Refund policy'] },
  argTypes: { titles: { control: 'object', table: { category: 'story' } } },
  render: ({ titles }) =>
    html`<agent-session ${onceShown<AgentSession>((session) => fill(session, titles))}>
      <agent-thread-list style="width: 260px; height: 420px"></agent-thread-list>
    </agent-session>`,
} satisfies Meta<Args>;

export const Conversations: Story = {};

export const Empty: Story = { args: { titles: [] } };

export const Overfull: Story = { args: { titles: Array.from({ length: 120 }, (_, index) => `Ticket ${index + 1}`) } };

export const RowMenu: Story = { ...Conversations, tags: ['!autodocs'], play: press('li .icon-button') };

export const Pinned: Story = {
  render: () => onStore([{ title: 'This week’s support report' }, { title: 'Refund policy', pinned: true }]),
};

export const Copy: Story = {
  render: () => onStore([{ title: 'Refund policy', isCopy: true }, { title: 'Refund policy' }]),
};

export const Search: Story = {
  tags: ['!autodocs'],
  play: async (context) => {
    await press('li .open')(context);
    const field = context.canvasElement.querySelector('agent-thread-list')?.shadowRoot?.querySelector('[part=search]');
    if (field) Object.assign(field, { value: 'report' }).dispatchEvent(new InputEvent('input'));
  },
};

export const ConversationNotLoaded: Story = { render: () => onStore([{ title: 'Refund policy' }], 'load') };

export const ListNotLoaded: Story = { render: () => onStore([], 'list') };

export const Chinese: Story = { args: { titles: ['本周的客服周报', '退款政策'] }, globals: { language: 'zh-Hans' } };
