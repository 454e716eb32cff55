import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import '../src/features/acp/protocol.js';

const setting = (id: string, label: string, ...names: string[]): object => ({
  id,
  label,
  category: id,
  value: names[0],
  options: names.map((name) => ({ id: name, label: name })),
});

/** The settings come from the agent. `npm run acp` starts a relay for one, and prints the address for `src`. */
const copy = html`<agent-chat protocol="acp" src="/acp" cwd="/home/me/my-project"></agent-chat>`;

export default { title: 'Elements/agent-composer with ACP', parameters: { copy } } satisfies Meta;

const composerWith = (...settings: object[]): StoryObj => ({
  render: () =>
    html`<agent-session protocol="acp" .state=${{ acp: { settings } }}><agent-composer></agent-composer></agent-session>`,
});

/** An ACP agent names its settings when its session opens. A choice applies with the next message. */
export const Pickers = composerWith(
  setting('mode', 'Mode', 'Ask first', 'Plan', 'Edit freely'),
  setting('model', 'Model', 'Coder large', 'Coder small'),
  setting('effort', 'Effort', 'Low', 'Medium', 'High'),
);

export const Overfull = composerWith(
  setting('mode', 'Mode', 'Ask before each edit and before every command that leaves the folder', 'Plan'),
  setting('model', 'Model', 'a-provider/coder-480b-a35b-instruct-turbo-fp8-2026-11-preview', 'Coder small'),
);
