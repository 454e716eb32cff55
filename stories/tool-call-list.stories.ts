import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { ToolPart } from '../src/entries/core.js';
import { emailCall, failedCall, queryCall } from './support/parts.js';
import { chinese, english } from './support/report.js';
import { LONG_TITLES, longCall } from './support/overfull.js';

interface Args {
  calls: ToolPart[];
}
type Story = StoryObj<Args>;

export default {
  title: 'Elements/tool-call-list',
  component: 'tool-call-list',
  argTypes: { calls: { control: 'object' } },
  render: ({ calls }) => html`<tool-call-list .calls=${calls}></tool-call-list>`,
} satisfies Meta<Args>;

export const SeveralCalls: Story = { args: { calls: [queryCall(english), failedCall, emailCall(english)] } };

export const Empty: Story = { args: { calls: [] } };

export const Overfull: Story = { args: { calls: LONG_TITLES.map((title) => ({ ...longCall, id: title, title })) } };

export const Chinese: Story = {
  args: { calls: [queryCall(chinese), emailCall(chinese)] },
  globals: { language: 'zh-Hans' },
};
