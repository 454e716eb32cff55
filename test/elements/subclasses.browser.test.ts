import { expect, fixture } from '@open-wc/testing';
import { css } from 'lit';
import { AgentChat, AgentLauncher, AgentMarkdown } from '../../src/entries/index.js';
import { deep, drawn, eventually } from '../support/dom.js';

let count = 0;
async function mount(element, attributes = '') {
  const tag = `own-element-${count++}`;
  customElements.define(tag, element);
  const mounted = await fixture(`<${tag} ${attributes}></${tag}>`);
  await drawn();
  return mounted;
}

describe('a page’s subclass', () => {
  it('draws a chat although it overrides willUpdate and has fields with common names', async () => {
    const chat = await mount(
      class extends AgentChat {
        workspace = 'sales';
        isLoaded = false;
        willUpdate() {}
      },
    );
    expect(deep(chat, 'textarea')).to.be.instanceOf(HTMLTextAreaElement);
  });

  for (const Base of [AgentChat, AgentLauncher]) {
    it(`of ${Base.name} is styled in a closed shadow root`, async () => {
      const { renderRoot } = await mount(
        class extends Base {
          static shadowRootOptions = { mode: 'closed' };
        },
        'open persist="off"',
      );
      expect(getComputedStyle(renderRoot.querySelector('.dock')).display).to.equal('grid');
    });
  }

  it('keeps the last word over styles that the library adds later', async () => {
    const own = css`.footnote-marker button { min-inline-size: 33px; }`;
    const markdown = await mount(
      class extends AgentMarkdown {
        static styles = [AgentMarkdown.styles, own];
      },
    );
    markdown.text = 'Text[^1]\n\n[^1]: Note';
    const marker = await eventually(() => deep(markdown, '.footnote-marker button'));
    expect(getComputedStyle(marker).minInlineSize).to.equal('33px');
  });
});
