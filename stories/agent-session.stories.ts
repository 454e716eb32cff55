import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { Agent } from '../src/entries/core.js';
import { reportAgent } from './support/report-agent.js';
import { chinese, english } from './support/report.js';
import { startWith } from './support/session.js';

interface Args {
  agent: Agent;
}
type Story = StoryObj<Args>;

let sessionCount = 0;

export default {
  title: 'Elements/agent-session',
  component: 'agent-session',
  parameters: { fillsPage: true },
  args: { agent: reportAgent(english) },
  render: ({ agent }, { parameters, isCopy }) => {
    // A docs page shows several sessions at once, so each needs an id of its own.
    const id = isCopy ? 'agent' : `session-${++sessionCount}`;
    return html`<div style="display: grid; grid: auto-flow 100% / repeat(auto-fit, minmax(min(360px, 100%), 1fr)); overflow: auto">
      <agent-session id=${id} .agent=${agent} hidden ${startWith(parameters.prompt)}></agent-session>
      <div style="display: grid; grid-template: minmax(0, 1fr) auto / minmax(0, 1fr); min-inline-size: 0">
        <agent-stream for=${id}></agent-stream>
        <agent-composer for=${id} style="margin: 16px"></agent-composer>
      </div>
      <aside style="display: grid; gap: 16px; grid-auto-rows: max-content; padding: 16px; overflow: auto">
        <task-panel for=${id}></task-panel>
        <tool-call-list for=${id}></tool-call-list>
        <artifact-viewer for=${id}></artifact-viewer>
      </aside>
    </div>`;
  },
} satisfies Meta<Args>;

/** Each element names the session with `for`, so it can be anywhere in the page. Write anything to start. */
export const FreeLayout: Story = {};

/** Answer the approval in either column, and both follow. */
export const Live: Story = { parameters: { prompt: english.prompt } };

/** Elements inside a session find it without `for`. */
export const Nested: Story = {
  render: ({ agent }) =>
    html`<agent-session .agent=${agent} style="display: grid; grid-template: minmax(0, 1fr) auto / 100%" ${startWith(english.prompt)}>
      <agent-stream></agent-stream>
      <agent-composer style="margin: 16px"></agent-composer>
    </agent-session>`,
};

export const Chinese: Story = {
  args: { agent: reportAgent(chinese) },
  parameters: { prompt: chinese.prompt },
  globals: { language: 'zh-Hans' },
};
