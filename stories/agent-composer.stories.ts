import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { action } from 'storybook/actions';
import type { Agent, AgentComposer, Upload } from '../src/entries/index.js';
import { onceShown, writtenAs } from './support/copy.js';
import { pause } from './support/pace.js';
import { LONG_TITLES, LONG_URL } from './support/overfull.js';
import { reportAgent } from './support/report-agent.js';
import { english } from './support/report.js';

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

const slowUpload: Upload = async (file, { signal, progress }) => {
  for (let step = 1; step <= 20; step++) {
    await pause(150);
    signal.throwIfAborted();
    progress(step, 20);
  }
  if (file.name === 'notes.txt') throw new Error('The server is full.');
  return `/files/${encodeURIComponent(file.name)}`;
};

const UPLOAD = `async (file, { signal }) => {
  const response = await fetch('/api/files', { method: 'POST', body: file, signal });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).url;
}`;

const attachSamples = (composer: AgentComposer): unknown =>
  composer.attach(['tickets.csv', 'notes.txt', 'setup.exe'].map((name) => new File(['Sample'], name)));

/** One file uploads, one fails and one is refused. Pick, paste or drop more. */
export const Attachments: Story = {
  render: () =>
    html`<agent-session accept="image/*,.pdf,.csv,.txt" .agent=${reportAgent(english)} .upload=${writtenAs(slowUpload, UPLOAD)}>
      <agent-composer ${onceShown(attachSamples)} @agent-send=${action('agent-send')}></agent-composer>
    </agent-session>`,
};

const COMMANDS = [
  { name: 'report', description: 'Write this week’s report', prompt: 'Write this week’s support report.' },
  {
    name: 'export',
    description: 'Save the tickets as a file',
    run: writtenAs(action('export'), "() => console.log('export')"),
  },
];
const TEAMS = ['Billing', 'Shipping', 'Returns', '售后服务'].map((label, index) => ({ id: `team-${index}`, label }));

/** Type `/` at the start, or `@` before a word. The controls have a row of their own. */
export const CommandsAndMentions: Story = {
  render: () =>
    html`<agent-session dictation .agent=${reportAgent(english)} .commands=${COMMANDS} .mentions=${TEAMS}>
      <agent-composer placeholder="Type / or @"><label slot="tools"><input type="checkbox" /> Closed tickets too</label></agent-composer>
    </agent-session>`,
};

/** An agent that works until it is stopped. */
const endless: Agent = async function* (_request, signal) {
  yield { type: 'text-delta', text: 'Working…' };
  await new Promise((resolve) => signal.addEventListener('abort', resolve));
};
// The check of the stories waits for every other agent to finish.
Object.assign(endless, { isEndless: true });

function queueSamples(composer: AgentComposer): void {
  for (const text of ['Count the tickets', 'Group them by topic', 'Then mail the result to the team'])
    composer.submit(text);
}

/** With `while-running="queue"`, messages wait for the run to end. */
export const Queue: Story = {
  render: () =>
    html`<agent-session while-running="queue" .agent=${endless}><agent-composer ${onceShown(queueSamples)}></agent-composer></agent-session>`,
};

export const Overfull: Story = { args: { value: [LONG_URL, ...LONG_TITLES].join('\n') } };

export const Chinese: Story = { args: { value: '写一份本周的客服周报' }, globals: { language: 'zh-Hans' } };
