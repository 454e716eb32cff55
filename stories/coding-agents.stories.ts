import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { ToolPart } from '../src/entries/core.js';
import * as samples from './support/coding.js';
import { press } from './support/press.js';

export default { title: 'Coding agents' } satisfies Meta;

const card = (call: ToolPart): StoryObj => ({ render: () => html`<tool-call-card .call=${call}></tool-call-card>` });

export const CommandRunning: StoryObj = card(samples.runningCommand);

/** A card stays open if its command's exit code is not 0. */
export const CommandFailed: StoryObj = card(samples.command);

export const TerminalColours: StoryObj = card(samples.colours);

export const CommandApproval: StoryObj = card(samples.asking(samples.command));

export const EditApproval: StoryObj = card(samples.asking(samples.edit));

export const SeveralEditsApproval: StoryObj = card(samples.asking(samples.severalEdits));

export const PatchApproval: StoryObj = card(samples.asking(samples.patch));

export const WholeFileApproval: StoryObj = card(samples.asking(samples.write));

export const EditDone: StoryObj = { ...card(samples.edit), play: press('.head') };

export const Read: StoryObj = { ...card(samples.read), play: press('.head') };

export const ChangedFiles: StoryObj = {
  render: () => html`<agent-stream .messages=${[samples.answer]}></agent-stream>`,
  play: press('.changed-files button'),
};

export const ArtifactTree: StoryObj = {
  render: () => html`<artifact-viewer style="height: 420px" .artifact=${samples.files}></artifact-viewer>`,
};
