import { fixtureSync, html } from '@open-wc/testing';
import '../../src/entries/elements/agent-markdown.js';
import { load, lookup, register } from '../../src/entries/extend.js';
import markdown from '../../src/markdown/eager.js';

register(markdown, { fallback: true });

/** An `agent-markdown` that draws at once whenever it is given more. */
export function writer(properties = {}) {
  const element = Object.assign(fixtureSync(html`<agent-markdown></agent-markdown>`), properties);
  const set = (text, streaming) => {
    Object.assign(element, { text, streaming }).performUpdate();
    return element.shadowRoot.querySelector('.markdown');
  };
  return {
    element,
    set,
    write: (delta) => set(element.text + delta, true),
    end: (delta = '') => set(element.text + delta, false),
  };
}

export const whole = (text, properties?) => writer(properties).end(text);
export const unfinished = (text, properties?) => writer(properties).write(text);

export function streamed(text, step = 1, properties?, onStep?) {
  const { write, end } = writer(properties);
  for (let at = 0; at < text.length; at += step) {
    const root = write(text.slice(at, at + step));
    onStep?.(root, text.slice(0, at + step));
  }
  return end();
}

const CHROME = '.code-head, .table-tools';
const WRAPPERS = 'div, span';
const MEANINGFUL = ['href', 'title', 'start', 'align', 'checked'];

/** The markup without wrappers, controls and styling. */
export function markup(parent) {
  const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return [...parent.childNodes]
    .map((node) => {
      if (node.nodeType === Node.TEXT_NODE) return escape(node.data);
      if (!(node instanceof Element) || node.matches(CHROME)) return '';
      if (node.matches('.math')) return `<math>${escape(node.textContent)}</math>`;
      if (node.matches(WRAPPERS)) return markup(node);
      const names = MEANINGFUL.filter((name) => node.hasAttribute(name));
      const open = `<${node.localName}${names.map((name) => ` ${name}="${node.getAttribute(name)}"`).join('')}>`;
      return node.matches('br, hr, input, img') ? open : `${open}${markup(node)}</${node.localName}>`;
    })
    .join('');
}

/** Everything about a tree, down to the borders of its text nodes. */
export function exactly(node) {
  if (node.nodeType === Node.TEXT_NODE) return JSON.stringify(node.data);
  if (!(node instanceof Element)) return '';
  const attributes = [...node.attributes].map(({ name, value }) => ` ${name}="${value}"`).sort();
  return `<${node.localName}${attributes.join('')}>${[...node.childNodes].map(exactly).join('')}</>`;
}

/** Loads the extra and stops the clock for a suite, so that no formula has to wait for a turn. */
export function drawMathAtOnce() {
  before(async () => {
    await load(lookup('services', 'math'));
    performance.now = () => 0;
  });
  after(() => delete performance.now);
}
