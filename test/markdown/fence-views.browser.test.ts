import { expect } from '@open-wc/testing';
import { css, html, register } from '../../src/entries/extend.js';
import { gate, passes, registerForTest } from '../support/loaders.js';
import { writer } from '../support/markdown.js';

const POLL = '```Poll\nyes\nno\n```';
const pollView = {
  styles: css`
    .poll {
      order: 7;
    }
  `,
  render: ({ language, code, complete }) => html`<p class="poll">${language} ${complete}: ${code}</p>`,
};

describe('a registered fence view', () => {
  it('draws its language in any letter case, with its styles, as the fence grows', () => {
    registerForTest({ fenceViews: { POLL: pollView } });
    const { write, end } = writer();
    const root = write('```Poll\nyes\nn');
    const poll = root.querySelector('.poll');
    expect(poll.textContent).to.equal('poll false: yes\nn');
    end('o\n```');
    expect(poll.textContent).to.equal('poll true: yes\nno');
    expect(getComputedStyle(poll).order).to.equal('7');
    expect(root.querySelector('pre').checkVisibility()).to.be.false;
  });

  it('takes effect on text that is drawn already, and gives the code back when it is removed', async () => {
    const { element, end } = writer();
    const root = end(`Before\n\n${POLL}`);
    const [paragraph, pre] = root.querySelectorAll('p, pre');
    const remove = register({ fenceViews: { poll: pollView } });
    await element.updateComplete;
    expect(root.querySelector('.poll')).to.exist;
    remove();
    await element.updateComplete;
    expect(root.querySelectorAll('.poll').length).to.equal(0);
    expect(paragraph.isConnected && pre.checkVisibility()).to.be.true;
    expect(root.querySelectorAll('.code-head button')).to.have.length(2);
  });

  it('keeps every node through a registration that has nothing to do with it', async () => {
    registerForTest({ fenceViews: { poll: pollView } });
    const { element, end } = writer({ allowHtml: true });
    end(`*a* <b>b</b> $c$ ![d](/d)\n\n| e |\n| - |\n| f |\n\n\`\`\`js\ng\n\`\`\`\n\n${POLL}`);
    await element.updateComplete;
    const changes = [];
    const observer = new MutationObserver((records) => changes.push(...records));
    observer.observe(element.shadowRoot, { childList: true, characterData: true, subtree: true });
    registerForTest({ fenceViews: { other: pollView } });
    await element.updateComplete;
    expect(changes.length + observer.takeRecords().length).to.equal(0);
  });

  it("gives way to the element's own renderer", () => {
    registerForTest({ fenceViews: { poll: pollView } });
    const fenceRenderers = { poll: ({ code }, { container }) => (container.textContent = code) };
    const { element, end } = writer({ fenceRenderers });
    expect(end(POLL).querySelectorAll('.poll').length).to.equal(0);
    expect(element.textContent).to.equal('yes\nno');
  });

  it('leaves the code on show while it gives nothing, and can redraw with its state', async () => {
    let context;
    const render = (_fence, given) => ((context = given).state.isReady ? html`<p class="poll"></p>` : undefined);
    registerForTest({ fenceViews: { poll: { render } } });
    const root = writer().end(POLL);
    expect(root.querySelector('pre').checkVisibility()).to.be.true;
    context.state.isReady = true;
    context.redraw();
    await passes(() => expect(root.querySelector('.poll')).to.exist);
    expect(root.querySelector('pre').checkVisibility()).to.be.false;
  });

  it('can show the code inside its own template', () => {
    registerForTest({ fenceViews: { poll: { render: ({ source }) => html`<figure>${source}</figure>` } } });
    const { write, end } = writer();
    write('```poll\nyes');
    expect(end('\nno\n```').querySelector('figure > pre').innerText).to.equal('yes\nno\n');
  });

  it('says that it could not be loaded, and draws what arrived meanwhile once it has', async () => {
    const view = gate(pollView);
    registerForTest({ fenceViews: { poll: view.loader } });
    const { write, end } = writer();
    const root = write('```poll\nyes');
    expect(root.querySelector('pre').innerText).to.equal('yes');
    await view.fail();
    await passes(() => expect(root.querySelector('.remark')?.textContent).to.contain('could not be loaded'));
    end('\nno\n```');
    await view.open();
    await passes(() => expect(root.querySelector('.poll')?.textContent).to.equal('poll true: yes\nno'));
    expect(root.querySelectorAll('.remark').length).to.equal(0);
  });
});
