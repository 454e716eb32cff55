import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { Agent } from '../src/entries/core.js';
import type { MessageRenderers } from '../src/entries/index.js';
import { writtenAs } from './support/copy.js';
import { overloadedAgent, reportAgent, stoppedAgent } from './support/report-agent.js';
import { arabic, chinese, english } from './support/report.js';
import { startWith } from './support/session.js';
import { LONG_TITLE, LONG_TITLES } from './support/overfull.js';

interface Args {
  agent: Agent;
  greeting: string;
  suggestions: string[];
  fadeText: boolean;
}
type Story = StoryObj<Args>;

export default {
  title: 'Elements/agent-chat',
  component: 'agent-chat',
  parameters: { fillsPage: true },
  args: { agent: reportAgent(english), greeting: '', suggestions: [english.prompt], fadeText: false },
  argTypes: { greeting: { control: 'text' }, suggestions: { control: 'object' }, fadeText: { control: 'boolean' } },
  render: ({ agent, greeting, suggestions, fadeText }, { parameters }) =>
    html`<agent-chat .agent=${agent} .greeting=${greeting} .suggestions=${suggestions} ?fade-text=${fadeText} ${startWith(parameters.prompt)}></agent-chat>`,
} satisfies Meta<Args>;

/** Choose the suggestion or write anything. The agent runs in the page. */
export const Empty: Story = {};

/** Reasoning, Markdown, a plan, a tool call and an artifact stream in. Then the run waits for your approval. */
export const Live: Story = { parameters: { prompt: english.prompt } };

/** The first try fails, and Retry works. */
export const Failed: Story = { args: { agent: overloadedAgent(english) }, parameters: { prompt: english.prompt } };

/** Slots take your own content, and `--agent-*` properties restyle everything inside. */
export const Branded: Story = {
  render: ({ agent, suggestions }) =>
    html`<agent-chat .agent=${agent} .suggestions=${suggestions} greeting="Ask about your tickets" style="--agent-color-primary: light-dark(#0f766e, #5eead4); --agent-radius-xl: 8px">
      <strong slot="header" style="padding: 16px">Support desk</strong>
      <small slot="footer" style="padding: 8px; text-align: center">Check figures before you share them.</small>
    </agent-chat>`,
};

/** A choice of model, the answer's tokens and the context's fill, thumbs with a comment, and follow-ups. */
export const ModelsAndFollowUps: Story = {
  render: () => {
    const agent: Agent = async function* ({ model }) {
      yield { type: 'text-delta', text: 'Three orders are late, and all of them ship from Leeds.' };
      yield { type: 'usage', usage: { inputTokens: 41_200, outputTokens: 380, totalTokens: 41_580 }, model };
    };
    const models = [
      { id: 'fast', label: 'Fast', contextWindow: 128_000 },
      { id: 'deep', label: 'Thorough', contextWindow: 200_000 },
    ];
    const messageRenderers: MessageRenderers = {
      avatar: writtenAs(
        (_answer, { container }) => (container.textContent = 'Order desk'),
        "(answer, { container }) => (container.textContent = 'Order desk')",
      ),
    };
    return html`<agent-chat .agent=${agent} .models=${models} .followUps=${['List them', 'Tell the customers']} .messageRenderers=${messageRenderers} feedback ${startWith('Which orders are late?')}></agent-chat>`;
  },
};

/** With `persist`, conversations are listed in a column from 1140 px, and in a drawer below that. */
export const WithHistory: Story = {
  render: ({ agent, suggestions }) =>
    html`<agent-chat .agent=${agent} .suggestions=${suggestions} persist="session" persist-key="catalogue"></agent-chat>`,
};

export const Stopped: Story = { args: { agent: stoppedAgent(english) }, parameters: { prompt: english.prompt } };

export const Overfull: Story = { args: { greeting: LONG_TITLE, suggestions: LONG_TITLES } };

export const Arabic: Story = {
  args: { agent: reportAgent(arabic), suggestions: [arabic.prompt] },
  parameters: { prompt: arabic.prompt },
  globals: { language: 'ar' },
};

export const Chinese: Story = {
  args: { agent: reportAgent(chinese), suggestions: [chinese.prompt] },
  parameters: { prompt: chinese.prompt },
  globals: { language: 'zh-Hans' },
};
