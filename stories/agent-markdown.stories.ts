import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import { ref } from 'lit/directives/ref.js';
import type { AgentMarkdown } from '../src/entries/index.js';
import * as samples from './support/markdown-samples.js';
import { pace, pause, pieces } from './support/pace.js';
import { chinese } from './support/report.js';
import { LONG_MARKDOWN } from './support/overfull.js';

interface Args {
  text: string;
  streaming: boolean;
  allowHtml: boolean;
}
type Story = StoryObj<Args>;

const REPLAY_MS = 3000;

export default {
  title: 'Elements/agent-markdown',
  component: 'agent-markdown',
  args: { streaming: false, allowHtml: false },
  argTypes: { text: { control: 'text' }, streaming: { control: 'boolean' }, allowHtml: { control: 'boolean' } },
  render: ({ text, streaming, allowHtml }) =>
    html`<agent-markdown .text=${text} ?streaming=${streaming} ?allow-html=${allowHtml}></agent-markdown>`,
} satisfies Meta<Args>;

/** Streams a text into the element again and again, until Lit lets go of it. */
function replay(text: string): (element?: Element) => Promise<void> {
  let playing: AbortController | undefined;
  return async (element) => {
    playing?.abort();
    const { signal } = (playing = new AbortController());
    const markdown = element as AgentMarkdown | undefined;
    await new Promise((resolve) => setTimeout(resolve));
    while (markdown?.isConnected && !signal.aborted) {
      let written = '';
      for await (const piece of pieces(text, signal)) {
        markdown.text = written += piece;
        markdown.streaming = written !== text;
      }
      if (pace.isInstant) return;
      await pause(REPLAY_MS);
    }
  };
}

export const Prose: Story = { args: { text: samples.prose } };

/** Set `text` to all that has arrived. Unfinished syntax is drawn as if it were closed. */
export const Streaming: Story = {
  args: { text: [samples.prose, samples.table, samples.code].join('\n') },
  argTypes: { streaming: { control: false } },
  render: ({ text, allowHtml }) =>
    html`<agent-markdown fade-text ?allow-html=${allowHtml} style="min-block-size: 1120px" ${ref(replay(text))}></agent-markdown>`,
  parameters: {
    copy: html`<agent-markdown fade-text streaming .text=${'Set `text` to **all that has arri'}></agent-markdown>`,
  },
};

/** One moment of a stream, with the bold text still open. */
export const Unfinished: Story = { args: { text: 'Retry only what is **safe to rep', streaming: true } };

export const Table: Story = { args: { text: samples.table } };

export const Code: Story = { args: { text: samples.code } };

export const Math: Story = { args: { text: samples.math }, parameters: { shows: 'math' } };

export const MermaidDiagram: Story = { args: { text: samples.diagram }, parameters: { shows: '.diagram img' } };

export const Alerts: Story = { args: { text: samples.alerts } };

export const Footnotes: Story = { args: { text: samples.footnotes } };

/** An image from a host that is not in `image-hosts` loads only when the reader asks. */
export const BlockedImage: Story = { args: { text: samples.blockedImage } };

export const RawHtml: Story = {
  args: { text: 'Press <kbd>Ctrl</kbd> + <kbd>R</kbd> to try a 2<sup>nd</sup> time.', allowHtml: true },
};

export const Empty: Story = { args: { text: '' } };

/** Long words and addresses wrap. Only code and tables scroll sideways. */
export const Overfull: Story = { args: { text: LONG_MARKDOWN } };

export const Chinese: Story = {
  args: { text: `${chinese.document}\n${chinese.findings}` },
  globals: { language: 'zh-Hans' },
};
