import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { Message, Part, ToolPart } from '../src/entries/core.js';
import { indent, toCode, writtenAs } from './support/copy.js';
import { emailCall, exchange, queryCall, reportArtifact, text } from './support/parts.js';
import { arabic, chinese, english, type Report } from './support/report.js';
import { LONG_MARKDOWN, LONG_TITLE, LONG_URL, longCall } from './support/overfull.js';
import { delegation, researcher, spokenBy, tester } from './support/subagents.js';

interface Args {
  messages: Message[];
}
type Story = StoryObj<Args>;

export default {
  title: 'Elements/agent-stream',
  component: 'agent-stream',
  argTypes: { messages: { control: 'object' } },
  render: ({ messages }) => html`<agent-stream .messages=${messages}></agent-stream>`,
} satisfies Meta<Args>;

function fullAnswer(report: Report): Part[] {
  const reasoning: Part = { type: 'reasoning', text: report.reasoning, startedAt: 0, finishedAt: 4000 };
  return [reasoning, text(report.opening), queryCall(report), text(report.findings), reportArtifact(report)];
}

function answering(parts: Part[], answer?: Partial<Message>): Story {
  return { args: { messages: exchange(english, parts, answer) } };
}

const unfinished = [text('There were **412 tickets**, and billing was the only')];

export const Completed: Story = answering(fullAnswer(english));

export const Waiting: Story = answering([], { status: 'streaming' });

export const Thinking: Story = answering([{ type: 'reasoning', text: english.reasoning }], { status: 'streaming' });

export const Streaming: Story = answering(unfinished, { status: 'streaming' });

export const Approval: Story = answering([text('The report is ready to go.'), emailCall(english)]);

const command = (line: string, id: number): ToolPart => ({
  type: 'tool',
  id: `c${id}`,
  name: 'bash',
  status: 'waiting_confirmation',
  input: { command: line },
  approval: { id: `c${id}` },
});

export const SeveralApprovals: Story = answering(['npm test', 'npm run lint'].map(command));

// Not in `args`, which Storybook copies and sends to its controls.
const longRun = (): Part[] =>
  writtenAs(
    Array.from({ length: 2000 }, (_, id): Part[] => [
      ...(id % 2 ? [] : [text(`Now for week ${id / 2 + 1}.`)]),
      { ...queryCall(english), id: `c${id}` },
    ]).flat(),
    `Array.from({ length: 2000 }, (_, id) => [
  ...(id % 2 ? [] : [{ type: 'text', text: \`Now for week \${id / 2 + 1}.\` }]),
${indent(toCode({ ...queryCall(english), id: writtenAs({}, '`c${id}`') }))},
]).flat()`,
  );

export const LongRun: Story = {
  tags: ['!autodocs'],
  parameters: { isVirtual: true },
  render: () => html`<agent-stream .messages=${exchange(english, longRun())}></agent-stream>`,
};

export const Subagents: Story = answering([text('I will ask two specialists.'), researcher, tester], {
  status: 'streaming',
});

export const ApprovalInASubagent: Story = answering([
  researcher,
  delegation(
    'Tell the team what was found',
    'pending',
    spokenBy('mailer', [text('The report is ready to go.'), emailCall(english)]),
  ),
]);

export const Handoff: Story = {
  args: {
    messages: [
      spokenBy('triage', [text('That is a question about an invoice, so I will pass it on.')]),
      spokenBy('billing', [text('The second charge was a mistake. I have refunded it.')]),
    ],
  },
};

export const Question: Story = answering([
  {
    type: 'question',
    id: 'scope',
    status: 'waiting_confirmation',
    message: 'What should the report cover?',
    schema: {
      type: 'object',
      properties: {
        region: { title: 'Region', enum: ['All regions', 'Europe', 'Asia Pacific'] },
        days: { title: 'Days', type: 'integer', default: 7 },
      },
      required: ['region'],
    },
  },
]);

export const SourcesAndFiles: Story = answering([
  text('Billing tickets rose after the invoice layout changed. The counts are attached.'),
  { type: 'file', name: 'tickets.csv', mediaType: 'text/csv', url: 'data:text/csv,topic,tickets%0Abilling,168' },
  { type: 'source', id: 'changes', title: 'A new invoice layout', url: 'https://example.com/changelog' },
  { type: 'source', id: 'help', title: 'Reading your invoice', url: 'https://help.example.com/invoices' },
]);

export const Stopped: Story = answering(unfinished, { status: 'interrupted' });

export const Failed: Story = answering(unfinished, {
  status: 'failed',
  error: { code: 'overloaded', message: 'The model is overloaded. Try again in a moment.' },
});

export const Actions: Story = {
  ...Completed,
  render: ({ messages }) =>
    html`<agent-stream message-actions="copy edit regenerate feedback" .messages=${messages}></agent-stream>`,
};

export const TenThousandMessages: Story = {
  tags: ['!autodocs'],
  parameters: { isVirtual: true },
  render: () => {
    const messages = Array.from({ length: 10_000 }, (_, index): Message => ({
      id: `${index}`,
      role: index % 2 ? 'assistant' : 'user',
      status: 'completed',
      parts: [text(index % 2 ? `Answer ${(index + 1) / 2}. ${english.findings}` : english.prompt)],
    }));
    const code = `Array.from({ length: 10_000 }, (_, index) => ({
  id: \`\${index}\`,
  role: index % 2 ? 'assistant' : 'user',
  status: 'completed',
  parts: [{ type: 'text', text: index % 2 ? \`Answer \${(index + 1) / 2}. \` + ${toCode(english.findings)} : ${toCode(english.prompt)} }],
}))`;
    return html`<agent-stream style="height: 560px" .messages=${writtenAs(messages, code)}></agent-stream>`;
  },
};

export const Empty: Story = { args: { messages: [] } };

export const Overfull: Story = {
  args: {
    messages: exchange({ ...english, prompt: `${LONG_TITLE} ${LONG_URL}` }, [
      longCall,
      text(LONG_MARKDOWN),
      { ...reportArtifact(english), title: LONG_TITLE },
    ]),
  },
};

export const Arabic: Story = { args: { messages: exchange(arabic, fullAnswer(arabic)) }, globals: { language: 'ar' } };

export const Chinese: Story = {
  args: { messages: exchange(chinese, fullAnswer(chinese)) },
  globals: { language: 'zh-Hans' },
};
