import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { Agent, Json } from '../src/entries/core.js';
import { booking, column, surface, text, trains } from './support/a2ui.js';
import { calling } from './support/copy.js';
import { press } from './support/press.js';

export default { title: 'A2UI' } satisfies Meta;

const agent: Agent = async function* ({ body }) {
  yield { type: 'text-delta', text: `The agent got:\n\n\`\`\`json\n${JSON.stringify(body, null, 2)}\n\`\`\`` };
};

function chatWith(data: Json): StoryObj {
  const parts = [{ type: 'data', name: 'a2ui', data } as const];
  const messages = [{ id: 'answer', role: 'assistant', status: 'completed', parts }];
  const transcript = { version: 1, id: 'story', state: {}, messages };
  return {
    render: () =>
      html`<agent-chat style="height: 800px" .agent=${agent} ${calling('restore', transcript)}></agent-chat>`,
  };
}

export const Form: StoryObj = chatWith(booking);

/** A press shows the checks that fail, and sends nothing. */
export const FailedChecks: StoryObj = { ...chatWith(booking), play: press('.a2ui-button.primary') };

/** One template is drawn for each item of a list. The picture and the video wait to be asked for. */
export const TabsAndList: StoryObj = chatWith(trains);

export const UnknownComponent: StoryObj = chatWith(
  surface([
    column('root', ['title', 'chart']),
    text('title', 'Sales this week', 'h3'),
    { id: 'chart', component: 'BarChart' },
  ]),
);

export const Unfinished: StoryObj = chatWith({ status: 'failed' });
