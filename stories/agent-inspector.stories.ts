import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html, type TemplateResult } from 'lit';
import type { AgentEvent, Recording, Transport } from '../src/entries/core.js';
import { calling } from './support/copy.js';
import { pieces } from './support/pace.js';
import { emailOf, english } from './support/report.js';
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

const { title, document: content, opening, emailTitle, impact } = english;
const events: AgentEvent[] = [
  { type: 'run-start' },
  { type: 'text-delta', text: opening },
  { type: 'artifact', artifact: { id: 'report', title, mediaType: 'text/markdown', content } },
  { type: 'tool-input', toolCallId: 'email', name: 'send_email', title: emailTitle, input: emailOf(english) },
  { type: 'approval-request', toolCallId: 'email', approval: { id: 'send', impact } },
  { type: 'run-end', status: 'completed' },
];
const recording: Recording = {
  recording: 1,
  start: { version: 1, id: 'thread', messages: [], state: {} },
  running: false,
  entries: [{ at: 0, kind: 'event', events, applied: [...events.keys()] }],
};

export const Live: StoryObj = { render: () => inspected(research.en) };

/** A replay is for reading: its document opens, and its approval cannot be answered. */
export const ReplayedRecording: StoryObj = {
  render: () => html`<agent-inspector ${calling('replay', recording)}></agent-inspector>`,
};

export const Empty: StoryObj = { render: () => html`<agent-inspector></agent-inspector>` };

export const Chinese: StoryObj = { render: () => inspected(research.zh), globals: { language: 'zh-Hans' } };
