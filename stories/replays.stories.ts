import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { replay } from '../src/entries/core.js';
import approval from './recordings/approval.json?raw';
import failure from './recordings/failure.json?raw';
import report from './recordings/report.json?raw';
import { pace } from './support/pace.js';

interface Args {
  speed: number;
}

const USAGE = `<agent-chat></agent-chat>

<script type="module">
  import 'agent-ui-elements';
  import { replay } from 'agent-ui-elements/core';

  const recording = await (await fetch('recording.json')).text();
  document.querySelector('agent-chat').store = replay(recording, { speed: 1 }).store;
</script>`;

/**
 * Runs of the demo, a LangChain agent with real tools on a scripted model, played back with their own timing.
 * "Export recording" in `agent-inspector` makes such a file from any run.
 */
export default {
  title: 'Replays',
  args: { speed: 1 },
  argTypes: { speed: { control: { type: 'range', min: 0.25, max: 4, step: 0.25 } } },
  parameters: { fillsPage: true, docs: { source: { code: USAGE, language: 'html', transform: String } } },
} satisfies Meta<Args>;

function playing(recording: string): StoryObj<Args> {
  return {
    render: ({ speed }, { abortSignal: signal }) =>
      html`<agent-chat .store=${replay(recording, { speed: pace.isInstant ? Infinity : speed, signal }).store}></agent-chat>`,
  };
}

/** A plan, tool calls and a document, over the AI SDK's protocol. */
export const Report = playing(report);

/** A mail that waits, is approved and is sent, over AG-UI. */
export const Approval = playing(approval);

/** A failure, over the `agent-runtime` protocol. */
export const Failure = playing(failure);
