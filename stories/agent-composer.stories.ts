import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { action } from 'storybook/actions';

interface Args {
  value: string;
  placeholder: string;
  running: boolean;
}
type Story = StoryObj<Args>;

export default {
  title: 'Elements/agent-composer',
  component: 'agent-composer',
  args: { value: '', placeholder: '', running: false },
  argTypes: { value: { control: 'text' }, placeholder: { control: 'text' }, running: { control: 'boolean' } },
  render: ({ value, placeholder, running }) =>
    html`<agent-composer .value=${value} .placeholder=${placeholder} ?running=${running}
      @agent-send=${action('agent-send')} @agent-stop=${action('agent-stop')}></agent-composer>`,
} satisfies Meta<Args>;

export const Empty: Story = {};

export const OwnPlaceholder: Story = { args: { placeholder: 'Ask about your tickets' } };

/** The field grows to eight lines. */
export const Draft: Story = {
  args: { value: 'Write this week’s support report. Include:\n- tickets by topic\n- the median time to a first reply' },
};

export const Running: Story = { args: { running: true } };

export const Chinese: Story = { args: { value: '写一份本周的客服周报' }, globals: { language: 'zh-Hans' } };
