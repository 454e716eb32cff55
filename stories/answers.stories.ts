import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { action } from 'storybook/actions';
import type { Message, Part, QuestionPart, ToolPart } from '../src/entries/core.js';
import type { ToolRenderers } from '../src/entries/index.js';
import { writtenAs } from './support/copy.js';

export default { title: 'Elements/Answers from the user' } satisfies Meta;

const storyOf = (part: Part, renderers?: ToolRenderers): StoryObj => {
  const messages: Message[] = [{ id: 'a', role: 'assistant', status: 'completed', parts: [part] }];
  return {
    render: () =>
      html`<agent-stream .messages=${messages} .renderers=${renderers} @agent-approval=${action('agent-approval')}></agent-stream>`,
  };
};

const schema = {
  type: 'object',
  properties: {
    day: { type: 'string', format: 'date', title: 'Day of arrival' },
    quay: { type: 'string', enum: ['North quay', 'Fish market'] },
    needs: { type: 'array', items: { type: 'string', enum: ['Water', 'Power', 'Fuel'] }, default: ['Water'] },
  },
  required: ['day'],
};

const approval = { id: 'answer', local: true, answeredByUser: true };
const call: ToolPart = {
  type: 'tool',
  id: 'call',
  name: 'book_berth',
  status: 'waiting_confirmation',
  input: { question: 'Where and when would you like to moor?' },
  approval,
};

const question: QuestionPart = {
  type: 'question',
  id: 'question',
  status: 'waiting_confirmation',
  local: true,
  from: 'Harbour office · harbour.example.com',
};

/** A tool with `answeredByUser` and neither a view nor an `outputSchema`. */
export const PlainText = storyOf(call);

export const FormFromTheSchema = storyOf({ ...call, approval: { ...approval, schema } });

export const ViewWithoutACard = storyOf(call, {
  book_berth: {
    standalone: true,
    render: writtenAs(
      (_call, { container, respond }) => {
        const choice = (quay: string): Node =>
          Object.assign(document.createElement('button'), { textContent: quay, onclick: () => respond({ quay }) });
        container.replaceChildren(choice('North quay'), ' ', choice('Fish market'));
      },
      `(call, { container, respond }) => {
  const choice = (quay) =>
    Object.assign(document.createElement('button'), { textContent: quay, onclick: () => respond({ quay }) });
  container.replaceChildren(choice('North quay'), ' ', choice('Fish market'));
}`,
    ),
  },
});

export const McpServersForm = storyOf({ ...question, message: 'Tell us about your stay.', schema });

export const McpServersLink = storyOf({
  ...question,
  message: 'Pay the harbour fee to confirm the berth.',
  url: 'https://pay.example.com/fees/2041?boat=maud',
});
