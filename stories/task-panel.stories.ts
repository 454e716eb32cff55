import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { Step, TaskPart } from '../src/entries/core.js';
import { reportTask } from './support/parts.js';
import { chinese, english } from './support/report.js';
import { research, researchAgent } from './support/research-agent.js';
import { startWith } from './support/session.js';
import { LONG_TITLE, LONG_TITLES } from './support/overfull.js';

interface Args {
  task?: TaskPart;
  paused: boolean;
}
type Story = StoryObj<Args>;

export default {
  title: 'Elements/task-panel',
  component: 'task-panel',
  args: { paused: false },
  argTypes: { task: { control: 'object' }, paused: { control: 'boolean' } },
  render: ({ task, paused }) => html`<task-panel .task=${task} ?paused=${paused}></task-panel>`,
} satisfies Meta<Args>;

const running = reportTask(english, 'running', ['completed', 'running', 'pending']);
const startedAt = Date.UTC(2026, 2, 20, 9, 30);
const sections: Step[] = [
  { id: 'summary', title: 'Summary', status: 'completed' },
  { id: 'changes', title: 'What changed', status: 'running' },
  { id: 'next', title: 'Next week', status: 'pending' },
];

function changeStep(task: TaskPart, index: number, change: Partial<Step>): TaskPart {
  return { ...task, steps: task.steps.map((step, at) => (at === index ? { ...step, ...change } : step)) };
}

export const Running: Story = { args: { task: running } };

export const Pending: Story = { args: { task: reportTask(english, 'pending') } };

export const NestedSteps: Story = { args: { task: changeStep(running, 1, { steps: sections }) } };

export const NeedsApproval: Story = {
  args: { task: reportTask(english, 'waiting_confirmation', ['completed', 'completed']) },
};

export const Paused: Story = { args: { task: running, paused: true } };

export const Completed: Story = {
  args: { task: { ...reportTask(english, 'completed'), startedAt, finishedAt: startedAt + 48_000 } },
};

export const Failed: Story = {
  args: {
    task: changeStep(reportTask(english, 'failed', ['completed', 'completed']), 2, {
      error: 'The mail server refused the attachment.',
    }),
  },
};

export const Stopped: Story = { args: { task: reportTask(english, 'canceled', ['completed']) } };

export const FromAMappedTool: Story = {
  render: () =>
    html`<agent-chat style="height: 560px" .agent=${researchAgent(research.en)} ${startWith(research.en.prompt)}></agent-chat>`,
};

export const Empty: Story = {};

export const Overfull: Story = {
  args: {
    task: {
      ...running,
      title: LONG_TITLE,
      steps: LONG_TITLES.map((title, index) => ({
        id: title,
        title,
        status: index < 5 ? 'completed' : index > 5 ? 'pending' : 'running',
      })),
    },
  },
};

export const Chinese: Story = {
  args: { task: reportTask(chinese, 'running', ['completed', 'running', 'pending']) },
  globals: { language: 'zh-Hans' },
};
