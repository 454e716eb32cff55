import type { Meta, StoryObj } from '@storybook/web-components-vite';
import { html } from 'lit';
import type { Agent } from '../src/entries/core.js';
import { startWith } from './support/session.js';

const APP = `<!doctype html><html lang="en">
<style>
  body { margin: 0; padding: 16px; font: 14px/1.5 var(--font-sans); color: var(--color-text-primary) }
  h1 { margin: 0 0 8px; font-size: 18px }
  input { display: block; width: 100%; margin: 4px 0 12px; accent-color: var(--color-text-info) }
  button { font: inherit; margin-inline-end: 12px }
  a { color: var(--color-text-info) }
</style>
<h1></h1>
<label>Guests: <output>4</output><input type="range" min="1" max="8" value="4"></label>
<button>Ask to book</button><a href="https://example.com/menu">See the menu</a>
<script>
  const $ = (selector) => document.querySelector(selector);
  const post = (method, params, id) => parent.postMessage({ jsonrpc: '2.0', id, method, params }, '*');
  const text = (words) => [{ type: 'text', text: words }];
  const root = document.documentElement;
  function follow({ theme, styles }) {
    if (theme) root.style.colorScheme = theme;
    for (const name in styles?.variables) root.style.setProperty(name, styles.variables[name]);
  }
  onmessage = ({ data: { id, result, method, params } }) => {
    if (id === 'start') follow(result.hostContext), post('ui/notifications/initialized');
    if (method === 'ui/notifications/host-context-changed') follow(params);
    if (method === 'ui/notifications/tool-input') $('h1').textContent = params.arguments.restaurant;
  };
  $('input').oninput = ({ target: { value } }) => {
    $('output').value = value;
    post('ui/update-model-context', { content: text(value + ' guests are chosen.') }, 'context');
  };
  $('button').onclick = () => post('ui/message', { role: 'user', content: text('Book a table for ' + $('input').value + '.') }, 'message');
  new ResizeObserver(() => post('ui/notifications/size-changed', { height: root.offsetHeight })).observe(root);
  post('ui/initialize', { protocolVersion: '2026-01-26', appCapabilities: {} }, 'start');
</script>`;

const resource = { uri: 'ui://tables/app.html', mimeType: 'text/html;profile=mcp-app', text: APP };

const agent: Agent = async function* ({ messages }) {
  if (messages.length > 1) return yield { type: 'text-delta', text: 'Your table is booked.' };
  yield { type: 'tool-input', toolCallId: 'find', name: 'find_table', input: { restaurant: 'Harbour Kitchen' } };
  const content = [
    { type: 'text', text: 'Tables for up to 8 are free.' },
    { type: 'resource', resource },
  ];
  yield { type: 'tool-result', toolCallId: 'find', output: { content } };
};

export default { title: 'MCP Apps', parameters: { fillsPage: true } } satisfies Meta;

const chat = (scripts: string): StoryObj => ({
  render: () =>
    html`<agent-chat artifact-scripts=${scripts} .agent=${agent} ${startWith('Find a table for tonight')}></agent-chat>`,
});

/** The app follows the theme. Its message and its link wait for you, and `Details` shows what it tells the model. */
export const Running = chat('allow');

/** An app in a result from no known server does not start by itself. */
export const NotYetOpened = chat('ask');
