import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { type Recording, replay, type ReplayOptions } from '../src/entries/core.js';
import approval from './recordings/approval.json?raw';
import failure from './recordings/failure.json?raw';
import report from './recordings/report.json?raw';
import { toCode, writtenAs } from './support/copy.js';
import { pace } from './support/pace.js';
import { shorten } from './support/short-recording.js';

interface Args {
  speed: number;
}

/**
 * Runs of the demo, a LangChain agent with real tools on a scripted model, played back with their own timing.
 * "Export recording" in `agent-inspector` makes such a file from any run, and `replay` also takes that file's text.
 */
export default {
  title: 'Replays',
  args: { speed: 1 },
  argTypes: { speed: { control: { type: 'range', min: 0.25, max: 4, step: 0.25 } } },
  parameters: { fillsPage: true },
} satisfies Meta<Args>;

/** A replay needs the `toolParts` of the session that was recorded. */
function playing(file: string, options: ReplayOptions = {}): StoryObj<Args> {
  const recording = JSON.parse(file) as Recording;
  const code = toCode(shorten(recording));
  return {
    render({ speed }, { abortSignal: signal }) {
      const paced = { ...options, speed: pace.isInstant ? Infinity : speed };
      const { store } = replay(recording, { ...paced, signal });
      writtenAs(store, `replay(${code}, ${toCode(paced)}).store`);
      return html`<style>agent-chat::part(composer) { display: none; }</style>
        <agent-chat message-actions="copy" .store=${store}></agent-chat>`;
    },
  };
}

/** A plan, tool calls and a document, over the AI SDK's protocol. */
export const Report: StoryObj<Args> = {
  ...playing(report, { toolParts: { write_artifact: 'artifact' } }),
  parameters: { shows: '[part~=artifact]' },
};

/** A mail that waits, is approved and is sent, over AG-UI. */
export const Approval = playing(approval);

/** A failure, over the `agent-runtime` protocol. */
export const Failure = playing(failure);
