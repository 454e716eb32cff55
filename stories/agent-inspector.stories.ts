import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html, type TemplateResult } from 'lit';
import { type AgentEvent, type Recording, replay, type Transport } from '../src/entries/core.js';
import { pieces } from './support/pace.js';
import { research } from './support/research-agent.js';
import { startWith } from './support/session.js';

export default { title: 'Elements/agent-inspector', component: 'agent-inspector' } satisfies Meta;

function inspected({ prompt, answer }: typeof research.en): TemplateResult {
  const transport: Transport = async function* (_body, signal) {
    yield { type: 'RUN_STARTED', threadId: 'thread', runId: 'run' };
    yield { type: 'STATE_SNAPSHOT', snapshot: { topic: 'retries' } };
    for await (const delta of pieces(answer, signal))
      yield { type: 'TEXT_MESSAGE_CONTENT', messageId: 'answer', delta };
    yield { type: 'RUN_FINISHED', threadId: 'thread', runId: 'run' };
  };
  return html`<agent-session .transport=${transport} ${startWith(prompt)}>
    <agent-inspector></agent-inspector>
    <agent-composer style="margin-block-start: 16px"></agent-composer>
  </agent-session>`;
}

const events: AgentEvent[] = [
  { type: 'run-start' },
  ...research.en.answer.split(/(?= )/).map((text): AgentEvent => ({ type: 'text-delta', text })),
  { type: 'run-end', status: 'completed' },
];
const recording: Recording = {
  recording: 1,
  start: { version: 1, id: 'thread', messages: [], state: {} },
  running: false,
  entries: events.map((event, index) => ({ at: index * 80, kind: 'event', events: [event], applied: [0] })),
};

export const Live: StoryObj = { render: () => inspected(research.en) };

export const ReplayedRecording: StoryObj = {
  render: () => html`<agent-stream .store=${replay(recording).store}></agent-stream>`,
};

export const Empty: StoryObj = { render: () => html`<agent-inspector></agent-inspector>` };

export const Chinese: StoryObj = { render: () => inspected(research.zh), globals: { language: 'zh-Hans' } };
