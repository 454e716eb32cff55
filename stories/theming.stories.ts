import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html, type TemplateResult } from 'lit';
import { propertyOf, type Token, TOKENS } from '../src/ui/styles/tokens.js';
import { reportAgent } from './support/report-agent.js';
import { english } from './support/report.js';
import { startWith } from './support/session.js';
import { ThemeEditor } from './support/theme-editor.js';

if (!customElements.get('theme-editor')) customElements.define('theme-editor', ThemeEditor);

const agent = reportAgent(english);
const chat = (): TemplateResult => html`<agent-chat .agent=${agent} ${startWith(english.prompt)}></agent-chat>`;

export default {
  title: 'Theming',
  tags: ['!autodocs'],
  parameters: { fillsPage: true, controls: { disable: true } },
  render: chat,
} satisfies Meta;

export const Editor: StoryObj = {
  parameters: { shows: 'input[type=color]', docs: { codePanel: false } },
  render: (_, { globals: { brand, density } }) =>
    html`<theme-editor preset=${brand} ?compact=${density === 'compact'}>${chat()}</theme-editor>`,
};

function renderToken([name, { value, description }]: [string, Token]): TemplateResult {
  const values =
    typeof value === 'string'
      ? html`<code>${value}</code>`
      : [value.light, value.dark].map((color) => html`<code><i style="background: ${color}"></i>${color}</code>`);
  return html`<div><dt><code>${propertyOf(name)}</code></dt><dd class="values">${values}</dd><dd>${description}</dd></div>`;
}

export const Tokens: StoryObj = {
  parameters: { fillsPage: false, docs: { codePanel: false } },
  render: () =>
    html`<div class="token-reference" lang="en" dir="ltr">
      <h1>Tokens</h1>
      <p>Set them on any ancestor. Colours have a light and a dark value. The accent, the radius and the font are enough for most brands.</p>
      <dl>${Object.entries<Token>(TOKENS).map(renderToken)}</dl>
    </div>`,
};

export const Paper: StoryObj = { globals: { brand: 'paper' } };

export const Orchid: StoryObj = { globals: { brand: 'orchid' } };

export const Terminal: StoryObj = { globals: { brand: 'terminal' } };

export const Compact: StoryObj = { globals: { density: 'compact' } };
