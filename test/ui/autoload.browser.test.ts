import { expect, fixture, nextFrame, waitUntil } from '@open-wc/testing';
import { define, register } from '../../src/entries/extend.js';
import '../../src/entries/elements/agent-markdown.js';

let count = 0;
/** Registers an element under a new tag. Its loads fail while `isDown` is set. */
function offer(isDown = false) {
  const offered = { tag: `late-element-${++count}`, loads: 0, isDown };
  const load = async () => {
    offered.loads++;
    if (offered.isDown) throw new Error('The network is down.');
    define(offered.tag, class extends HTMLElement {});
    return {};
  };
  register({ elements: { [offered.tag]: load } });
  return offered;
}

describe('a registered element', () => {
  it('loads once, and only when its tag appears', async () => {
    const offered = offer();
    await nextFrame();
    expect(offered.loads).to.equal(0);
    await fixture(`<div><p><${offered.tag}></${offered.tag}><${offered.tag}></${offered.tag}></p></div>`);
    await customElements.whenDefined(offered.tag);
    expect(offered.loads).to.equal(1);
  });

  it('loads if its tag was there before it was registered', async () => {
    const tag = `late-element-${count + 1}`;
    const page = await fixture(`<div><${tag}></${tag}></div>`);
    offer();
    await waitUntil(() => page.firstChild.matches(':defined'));
  });

  it('is found in the shadow root of an element that the page defines later', async () => {
    const { tag } = offer();
    const page = await fixture('<div><host-app></host-app></div>');
    customElements.define(
      'host-app',
      class extends HTMLElement {
        root = this.attachShadow({ mode: 'open' });
      },
    );
    await nextFrame();
    const element = page.firstChild.root.appendChild(document.createElement(tag));
    await waitUntil(() => element.matches(':defined'));
  });

  it('says that it could not load, and loads on Retry', async () => {
    const offered = offer(true);
    const page = await fixture(`<div><${offered.tag}></${offered.tag}></div>`);
    await waitUntil(() => page.querySelector('[role=alert]')?.textContent.includes('could not be loaded'));
    offered.isDown = false;
    page.querySelector('button').click();
    await waitUntil(() => page.firstChild.matches(':defined:empty'));
  });

  it('is tried again unasked while it is in the page', async () => {
    const offered = offer(true);
    const page = await fixture(`<div><${offered.tag}></${offered.tag}></div>`);
    await waitUntil(() => page.querySelector('[role=alert]'));
    offered.isDown = false;
    await customElements.whenDefined(offered.tag);
    expect(offered.loads).to.equal(2);
  });
});
