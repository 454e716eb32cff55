import { expect, fixture } from '@open-wc/testing';
import { sendKeys, setViewport } from '@web/test-runner-commands';
import '../../../src/entries/index.js';
import { backend, openReply, reply } from '../../support/backend.js';
import {
  button,
  buttonsNamed,
  deep,
  deepAll,
  deepFocus,
  deepText,
  drawn,
  eventually,
  shows,
} from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { answer, click, fieldOf, record } from '../../support/page.js';

/** A launcher as one page load has it. */
async function load(attributes = '', replies = [], around = (markup) => markup) {
  const markup = `<a href="#page">Page</a><agent-launcher src="/agent" ${attributes}></agent-launcher>`;
  const page = await fixture(`<div>${around(markup)}</div>`);
  const launcher = page.querySelector('agent-launcher');
  launcher.fetch = backend(...replies).fetch;
  await launcher.threads.opening;
  await drawn();
  return launcher;
}

async function reload(launcher, attributes) {
  await launcher.threads.save();
  launcher.parentElement.replaceChildren();
  return load(attributes);
}

const part = (launcher, name) => launcher.shadowRoot.querySelector(`[part=${name}]`);
const boxOf = (launcher, name) => part(launcher, name).getBoundingClientRect();
const escape = () => sendKeys({ press: 'Escape' }).then(drawn);
const asking = () => reply(...agUi.start, ...agUi.call('c1', 'pay', {}), ...agUi.ask('c1'));
const desktop = () => setViewport({ width: 800, height: 600 });

function pixelOf(color) {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d');
  canvas.fillStyle = color;
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data];
}

function contrastOf(element) {
  const { color, backgroundColor } = getComputedStyle(element);
  const [a, b] = [color, backgroundColor].map((value) => {
    const [r, g, b] = pixelOf(value).map((n) => (n <= 10 ? n / 255 / 12.92 : ((n / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  });
  return Math.max(a / b, b / a);
}

describe('agent-launcher', () => {
  beforeEach(() => sessionStorage.clear());
  before(desktop);

  it('opens on the composer, closes on Escape with focus on the button, and reports both', async () => {
    const launcher = await load('heading="Help <b>" greeting="Hi" suggestions="One | Two"', [answer(agUi.text('Yes'))]);
    const toggles = record(launcher, 'agent-launcher-toggle');
    expect(part(launcher, 'dialog').checkVisibility()).to.equal(false);
    expect(Object.keys(sessionStorage)).to.eql([]);
    await click(await button(launcher, 'Help <b>'));
    expect(deepFocus() === fieldOf(launcher)).to.equal(true);
    expect([launcher.hasAttribute('open'), part(launcher, 'button').ariaExpanded]).to.eql([true, 'true']);
    expect(part(launcher, 'greeting').textContent).to.equal('Hi');
    await click(await button(launcher, 'Two'));
    await shows(launcher, 'Yes');
    await expect(launcher).to.be.accessible();
    await escape();
    expect(deepFocus() === part(launcher, 'button')).to.equal(true);
    expect(toggles).to.eql([{ open: true }, { open: false }]);
    expect(part(launcher, 'unread')).to.equal(null);
  });

  it('leaves Escape to the page, to an input method, to a menu and to an artifact', async () => {
    const launcher = await load('open', [answer(agUi.carry('artifact', { id: 'a', title: 'Notes', content: 'x' }))]);
    launcher.tools = [{ name: 'look', description: 'Look', execute: () => 1 }];
    expect(launcher.matches(':focus-within')).to.equal(false);
    launcher.previousElementSibling.focus();
    await escape();
    const composing = { key: 'Escape', isComposing: true, bubbles: true, composed: true };
    fieldOf(launcher).dispatchEvent(new KeyboardEvent('keydown', composing));
    await click(await button(launcher, 'Tools'));
    await escape();
    await launcher.send('Go');
    await click(await eventually(() => deepAll(launcher, 'button').find((it) => it.textContent.includes('Notes'))));
    await eventually(() => deep(launcher, 'artifact-viewer')?.matches(':focus-within'));
    await escape();
    expect([launcher.open, deep(launcher, 'artifact-viewer')]).to.eql([true, undefined]);
    await escape();
    expect(launcher.open).to.equal(false);
  });

  for (const [what, news, words] of [
    ['an answer', () => answer(agUi.text('Yes')), 'New message'],
    ['a failure', () => new Response('', { status: 500 }), 'New message'],
    ['an approval', asking, 'Needs approval'],
  ]) {
    it(`marks ${what} as unread, on the next page too, until it is opened`, async () => {
      const first = await load('', [news()]);
      await first.send('Go');
      await eventually(() => part(first, 'unread'));
      const second = await reload(first);
      await eventually(() => part(second, 'unread'));
      expect(deep(second, '#news[role=status]').textContent).to.equal(words);
      await click(part(second, 'button'));
      await escape();
      expect(part(await reload(second), 'unread')).to.equal(null);
    });
  }

  it('keeps the conversation and the visitor’s choice of open or closed', async () => {
    const first = await load('', [answer(agUi.text('Kept'))]);
    expect([first.persist, first.persistTtl]).to.eql(['session', 1800]);
    await click(part(first, 'button'));
    await first.send('Go');
    const second = await reload(first);
    await shows(second, 'Kept');
    expect([second.open, second.matches(':focus-within')]).to.eql([true, false]);
    expect(deepAll(second, 'agent-thread-list, [part=bar]').filter((it) => it.checkVisibility())).to.have.length(0);
    await click(await button(second, 'Close'));
    expect((await reload(second, 'open')).open).to.equal(false);
  });

  it('stores nothing with persist="off", and has an idle limit only by default or by request', async () => {
    const launcher = await load('persist="off"', [answer(agUi.text('Gone'))]);
    await click(part(launcher, 'button'));
    await launcher.send('Go');
    await launcher.threads.save();
    expect(Object.keys(sessionStorage)).to.eql([]);
    expect((await load('persist="local"')).persistTtl).to.equal(undefined);
    expect((await load('persist-ttl="0"')).persistTtl).to.equal(0);
    const late = await load();
    late.persist = 'local';
    await late.updateComplete;
    expect(late.persistTtl).to.equal(undefined);
  });

  it('drops the conversation and the mark when the idle limit passes', async () => {
    const launcher = await load('persist-ttl="1"', [answer(agUi.text('Secret'))]);
    await launcher.send('Go');
    await eventually(() => part(launcher, 'unread'));
    await eventually(() => !part(launcher, 'unread') && !deepText(launcher).includes('Secret'));
  });

  it('End chat stops the run and clears the messages, the draft and the storage', async () => {
    const live = openReply(...agUi.start, ...agUi.text('Secret'));
    const launcher = await load('open', [live]);
    expect(buttonsNamed(launcher, 'End chat')).to.have.length(0);
    void launcher.send('Secret question');
    await shows(launcher, 'Secret question');
    launcher.focus();
    await sendKeys({ type: 'Secret draft' });
    await launcher.threads.save();
    const end = await button(launcher, 'End chat');
    launcher.addEventListener('agent-chat-end', (event) => event.preventDefault(), { once: true });
    await click(end);
    expect(launcher.status).to.equal('streaming');
    await click(end);
    await eventually(() => live.isCanceled && !JSON.stringify(sessionStorage).includes('Secret'));
    expect([fieldOf(launcher).value, deepFocus() === fieldOf(launcher)]).to.eql(['', true]);
    expect((await reload(launcher)).getTranscript().messages).to.eql([]);
  });

  it('holds its place and look under hostile CSS, in a transformed ancestor, and after a move', async () => {
    const hostile = (markup) => `<style>
      .site, .site * { font: italic 40px/4 serif !important; color: red !important; letter-spacing: 9px !important;
        text-transform: uppercase !important; visibility: hidden !important; pointer-events: none !important }
      .site * { display: none !important; opacity: 0 !important; container-type: size !important }
      </style><div style="position: fixed; inset: 0; z-index: 2147483647"></div>
      <div class="site" style="transform: scale(.5); filter: blur(2px); overflow: hidden; height: 9px">${markup}</div>`;
    const launcher = await load('', [], hostile);
    launcher.parentElement.prepend(launcher);
    const { right, bottom, width } = boxOf(launcher, 'button');
    expect([innerWidth - right, innerHeight - bottom, width]).to.eql([20, 20, 56]);
    await click(part(launcher, 'button'));
    const { fontSize, letterSpacing, textTransform, color } = getComputedStyle(part(launcher, 'heading'));
    expect([fontSize, letterSpacing, textTransform, color]).to.eql(['16px', 'normal', 'none', 'rgb(27, 27, 31)']);
    expect([boxOf(launcher, 'dialog').width, boxOf(launcher, 'dialog').top]).to.eql([400, 20]);
    expect(deepFocus() === fieldOf(launcher)).to.equal(true);
  });

  it('takes any corner', async () => {
    for (const [attributes, corner] of [
      ['position="Bottom Left"', 'bottom left'],
      ['position="top-right"', 'top right'],
      ['dir="rtl"', 'bottom left'],
      ['dir="rtl" position="right"', 'bottom right'],
      ['dir="rtl" position="left"', 'bottom left'],
      ['position="start"', 'bottom left'],
    ]) {
      const { top, left } = boxOf(await load(attributes), 'button');
      expect(`${top === 20 ? 'top' : 'bottom'} ${left === 20 ? 'left' : 'right'}`, attributes).to.equal(corner);
    }
  });

  it('keeps what is on any colour readable, and ignores what is no colour', async () => {
    const launcher = await load('open style="--brand: navy" theme="dark"', [asking()]);
    await launcher.send('Go');
    const buttons = [part(launcher, 'button'), await button(launcher, 'Approve')];
    const colors = 'yellow|#757575|#777|ff0000|#0000| Teal |hsl(200 90% 45%)|oklch(.6 .4 150)|var(--brand)|nonsense|';
    for (const color of colors.split('|')) {
      launcher.color = color;
      await drawn();
      for (const element of buttons) {
        element.getAnimations().forEach((animation) => animation.finish());
        expect(contrastOf(element), color).to.be.at.least(4.5);
        const fill = pixelOf(getComputedStyle(element).backgroundColor);
        const wanted = { ff0000: 'red', 'var(--brand)': 'navy', nonsense: '#ededf0', '#0000': 'black' }[color];
        if (wanted) expect(fill, color).to.eql(pixelOf(wanted));
      }
    }
  });

  describe('on a phone', () => {
    beforeEach(() => setViewport({ width: 360, height: 640 }));
    afterEach(desktop);

    it('fills the screen, shuts the page out, and lets it back in on a wider screen', async () => {
      const launcher = await load('lang="zh-CN"');
      const link = launcher.previousElementSibling;
      await click(await button(launcher, '在线咨询'));
      const { x, y, width, height } = boxOf(launcher, 'dialog');
      expect([x, y, width, height]).to.eql([0, 0, 360, 640]);
      link.focus();
      expect(deepFocus() === fieldOf(launcher)).to.equal(true);
      await desktop();
      await eventually(() => boxOf(launcher, 'dialog').width === 400);
      await drawn();
      expect([launcher.open, deepFocus() === fieldOf(launcher)]).to.eql([true, true]);
      link.focus();
      expect(deepFocus() === link).to.equal(true);
    });

    it('comes back on the next page with focus on the panel, and not on End chat', async () => {
      const launcher = await load('open', [answer(agUi.text('Kept'))]);
      await launcher.send('Go');
      await button(launcher, 'End chat');
      launcher.open = false;
      await drawn();
      launcher.open = true;
      await drawn();
      expect(deepFocus() === part(launcher, 'dialog')).to.equal(true);
      const next = await reload(launcher);
      expect(deepFocus() === part(next, 'dialog')).to.equal(true);
    });

    it('closes on Escape and on the system’s Back', async () => {
      const launcher = await load();
      for (const close of [escape, () => part(launcher, 'dialog').close()]) {
        await click(part(launcher, 'button'));
        await close();
        await eventually(() => !launcher.open && deepFocus() === part(launcher, 'button'));
      }
    });
  });
});
