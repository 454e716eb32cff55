import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { action } from 'storybook/actions';
import type { ToolPart } from '../src/entries/core.js';
import type { ToolRenderers } from '../src/entries/index.js';
import { writtenAs } from './support/copy.js';
import { emailCall, failedCall, queryCall } from './support/parts.js';
import { chinese, english } from './support/report.js';
import { LONG_TITLE, longCall } from './support/overfull.js';
import { press } from './support/press.js';

interface Args {
  call: ToolPart;
  renderers?: ToolRenderers;
}
type Story = StoryObj<Args>;

export default {
  title: 'Elements/tool-call-card',
  component: 'tool-call-card',
  argTypes: { call: { control: 'object' } },
  render: ({ call, renderers }) =>
    html`<tool-call-card .call=${call} .renderers=${renderers} @agent-approval=${action('agent-approval')}></tool-call-card>`,
} satisfies Meta<Args>;

const query = queryCall(english);
const email = emailCall(english);
const { output, startedAt, finishedAt, ...unfinished } = query;

export const Completed: Story = { args: { call: query } };

const options = [
  { id: 'project', label: 'Always allow in this project', approved: true, always: true },
  { id: 'once', label: 'Allow once', approved: true },
  { id: 'reject', label: 'Reject', approved: false },
];

export const ServersOwnChoices: Story = { args: { call: { ...email, approval: { id: 'send', options } } } };

export const Preparing: Story = { args: { call: { ...unfinished, status: 'streaming', input: { period: 'last 7' } } } };

export const Queued: Story = { args: { call: { ...unfinished, status: 'pending' } } };

export const Running: Story = { args: { call: { ...unfinished, status: 'running' } } };

/** With no session, the card only fires `agent-approval`. The host then gives it the changed call. */
export const NeedsApproval: Story = { args: { call: email } };

/** Edit opens a form made from the schema. */
export const Editable: Story = {
  args: {
    call: {
      ...email,
      approval: {
        id: 'send',
        editable: true,
        local: true,
        schema: { properties: { to: { type: 'string', format: 'email' } }, required: ['to'] },
      },
    },
  },
};

export const MailStreaming: Story = {
  args: { call: { ...email, name: 'send_mail', status: 'streaming', approval: undefined } },
};

/** Any tool can be mapped to a built-in view. */
export const SearchResults: Story = {
  args: {
    call: {
      ...query,
      name: 'find_pages',
      title: undefined,
      input: { query: 'refund policy' },
      output: [
        { position: 1, title: 'Refunds', url: 'https://example.com/refunds', snippet: 'Within 30 days of delivery.' },
        { position: 2, title: 'Returns', url: 'https://example.com/returns', date: '2025-03-02' },
      ],
    },
    renderers: { find_pages: 'web_search' },
  },
  play: press('[aria-expanded=false]'),
};

export const Denied: Story = {
  args: {
    call: { ...email, status: 'denied', approval: { id: 'send', approved: false, reason: 'Wait until Monday' } },
  },
};

export const Failed: Story = { args: { call: failedCall } };

export const Stopped: Story = { args: { call: { ...unfinished, status: 'canceled' } } };

/** It was approved, and its result never came. */
export const MayHaveRun: Story = {
  args: { call: { ...email, status: 'canceled', approval: { id: 'ask', approved: true } } },
};

export const Expired: Story = {
  args: { call: { ...email, status: 'canceled', approval: { id: 'ask', expired: true } } },
};

/** This server also lets the user answer in place of the tool. */
export const AnswerInstead: Story = {
  args: { call: { ...email, approval: { id: 'ask', allowed: ['approve', 'deny', 'respond'] } } },
};

const ownRenderers = writtenAs<ToolRenderers>(
  {
    query_tickets({ output }, { container }) {
      container.textContent = `${(output as { total: number }).total} tickets in the last seven days`;
    },
  },
  `{
  query_tickets({ output }, { container }) {
    container.textContent = \`\${output.total} tickets in the last seven days\`;
  },
}`,
);

/** A renderer draws the body in the page's own DOM. */
export const OwnRenderer: Story = {
  args: { call: query },
  render: ({ call }) => html`<tool-call-card .call=${call} .renderers=${ownRenderers}></tool-call-card>`,
};

export const Overfull: Story = {
  args: {
    call: {
      ...longCall,
      status: 'waiting_confirmation',
      output: undefined,
      approval: { id: 'long', impact: LONG_TITLE },
    },
  },
};

export const Opened: Story = { ...Completed, tags: ['!autodocs'], play: press('.head') };

export const Editing: Story = { ...Editable, tags: ['!autodocs'], play: press('.buttons .button') };

export const Chinese: Story = { args: { call: emailCall(chinese) }, globals: { language: 'zh-Hans' } };
