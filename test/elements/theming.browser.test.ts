import { expect, fixture } from '@open-wc/testing';
import { emulateMedia } from '@web/test-runner-commands';
import { toProperties } from '../../src/ui/styles/tokens.js';
import { compact, THEMES } from '../../themes/index.js';
import { deep, deepAll, drawn, eventually, shows } from '../support/dom.js';
import { mount, transcript } from '../support/page.js';
import { CONVERSATION } from '../support/scenes.js';

const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });

function channelsOf(color) {
  canvas.fillStyle = color;
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

const hexOf = (color) =>
  `#${channelsOf(color)
    .map((value) => value.toString(16).padStart(2, '0'))
    .join('')}`;

function contrast(...colors) {
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const [dark, light] = colors
    .map((color) =>
      channelsOf(color).reduce((sum, value, at) => sum + linear(value / 255) * [0.2126, 0.7152, 0.0722][at], 0.05),
    )
    .sort((a, b) => a - b);
  return light / dark;
}

const styleOf = (theme) =>
  toProperties(theme.tokens)
    .map((pair) => pair.join(':'))
    .join(';');
const partStyle = (root, name) => getComputedStyle(deep(root, `[part~=${name}]`));

/** Gives the colours that an element resolves under an ancestor with that style. */
async function palette(style, scheme = 'light') {
  const page = await fixture(
    `<div style="color-scheme: ${scheme}; ${style}"><p><agent-markdown></agent-markdown></p></div>`,
  );
  const probe = deep(page, 'agent-markdown').shadowRoot.appendChild(document.createElement('i'));
  return (name) => {
    probe.style.color = `var(--_${name})`;
    return hexOf(getComputedStyle(probe).color);
  };
}

async function talk(markup) {
  const mounted = await mount(markup);
  mounted.session.restore(transcript(...CONVERSATION));
  await shows(mounted.page, 'Monday');
  await drawn();
  return mounted;
}

before(() => emulateMedia({ reducedMotion: 'reduce' }));
after(() => emulateMedia({ reducedMotion: 'no-preference' }));

describe('tokens', () => {
  const BRAND = ['accent', 'primary', 'on-primary', 'accent-soft'];

  it('give the default look when none is set', async () => {
    expect(BRAND.map(await palette(''))).to.eql(['#1f5bd0', '#1b1b1f', '#ffffff', '#ebf2ff']);
    expect(BRAND.map(await palette('', 'dark'))).to.eql(['#8ab4ff', '#ededf0', '#18181b', '#1c2842']);
  });

  it('follow one accent, unless set themselves', async () => {
    const accent = '--agent-color-accent: light-dark(#c80064, #ffaad2)';
    expect(BRAND.map(await palette(accent)).slice(0, 3)).to.eql(['#c80064', '#c80064', '#ffffff']);
    expect(BRAND.map(await palette(accent, 'dark'))).to.eql(['#ffaad2', '#ffaad2', '#000000', '#2f272d']);
    const own = await palette(`${accent}; --agent-color-primary: gold; --agent-color-accent-soft: #eee`);
    expect(BRAND.map(own)).to.eql(['#c80064', '#ffd700', '#000000', '#eeeeee']);
    expect((await palette(`${accent}; --agent-color-on-primary: pink`))('on-primary')).to.equal('#ffc0cb');
  });

  it('keep the primary button readable with any accent', async () => {
    for (const accent of ['#757575', '#777', 'red', 'yellow', 'navy', 'hsl(170 80% 30%)', 'oklch(0.6 0.1 40)']) {
      const color = await palette(`--agent-color-accent: ${accent}`);
      expect(contrast(color('primary'), color('on-primary')), accent).to.be.at.least(4.5);
    }
  });

  it('rebrand a whole chat with one radius and one font', async () => {
    const { page, session } = await talk('<agent-chat style="height: 500px"></agent-chat>');
    const radii = () => ['bubble', 'artifact'].map((name) => partStyle(session, name).borderRadius);
    expect(radii()).to.eql(['20px', '12px']);
    page.style.cssText = '--agent-radius: 2px; --agent-radius-l: 9px; --agent-font-family: Brand, serif';
    expect(radii()).to.eql(['5px', '9px']);
    page.style.setProperty('--agent-radius', '0');
    page.style.removeProperty('--agent-radius-l');
    const styles = deepAll(session, ':not(code, pre, input)').map((element) => getComputedStyle(element));
    expect([...new Set(styles.map(({ borderRadius }) => borderRadius))]).to.eql(['0px']);
    expect([...new Set(styles.map(({ fontFamily }) => fontFamily))]).to.eql(['Brand, serif']);
  });

  it('make a conversation shorter in the compact density', async () => {
    const { page, session } = await talk('<agent-chat style="height: 500px"></agent-chat>');
    const height = () => parseFloat(partStyle(session, 'assistant-message').height);
    const roomy = height();
    page.style.cssText = styleOf(compact);
    expect([height() < roomy * 0.92, partStyle(session, 'button').height]).to.eql([true, '28px']);
  });
});

describe('a theme meets AA contrast', () => {
  const TEXTS = ['text', 'text-muted', 'accent', 'success', 'warning', 'danger', 'keyword'];
  const GROUNDS = ['bg', 'surface', 'raised', 'fill', 'accent-soft', 'success-soft', 'warning-soft', 'danger-soft'];
  const PAIRS = [
    ['on-primary', 'primary', 4.5],
    ...GROUNDS.flatMap((ground) => [...TEXTS.map((text) => [text, ground, 4.5]), ['border-strong', ground, 3]]),
  ];
  for (const theme of [{ name: 'the default', tokens: {} }, ...THEMES])
    for (const scheme of ['light', 'dark'])
      it(`in ${theme.name}, ${scheme}`, async () => {
        const color = await palette(styleOf(theme), scheme);
        expect(PAIRS.filter(([ink, ground, least]) => contrast(color(ink), color(ground)) < least).join(' ')).to.equal(
          '',
        );
      });
});

describe('parts and slots', () => {
  const SLOTS = ['header', 'empty', 'tools', 'suggestions', 'footer'];

  for (const tag of ['agent-chat', 'agent-launcher']) {
    it(`let the page style and fill ${tag}`, async () => {
      const content = SLOTS.map((name) => `<button slot="${name}">Own ${name}</button>`).join('');
      const page =
        await fixture(`<div><style>${tag}::part(tool-head), ${tag}::part(composer-field) { color: red }</style>
        <${tag} open persist="off" suggestions="Built in" style="height: 500px">${content}</${tag}></div>`);
      const chat = page.querySelector(tag);
      const shown = () =>
        [...chat.querySelectorAll('button')].filter((one) => one.checkVisibility()).map(({ slot }) => slot);
      await eventually(() => shown().length === SLOTS.length);
      expect(['greeting', 'suggestion'].map((name) => deep(chat, `[part=${name}]`).checkVisibility())).to.eql([
        false,
        false,
      ]);
      chat.restore(transcript(...CONVERSATION));
      const card = await eventually(() => deep(chat, 'tool-call-card'));
      await drawn();
      expect(shown()).to.eql(['header', 'tools', 'footer']);
      expect([partStyle(card, 'head').color, partStyle(chat, 'field').color].map(hexOf)).to.eql(['#ff0000', '#ff0000']);
    });
  }
});

describe('a hostile stylesheet', () => {
  const TEXT = `font: italic 900 40px/3 serif; line-height: 5; color: lime; letter-spacing: 6px; word-spacing: 9px;
    text-transform: uppercase; text-align: right; text-indent: 30px; white-space: nowrap; box-sizing: content-box;`;
  const SHEETS = [
    ...['block', 'inline', 'flex', 'grid'].map((display) => `display: ${display}; margin: 7px; padding: 9px; ${TEXT}`),
    'all: unset; padding: 9px;',
  ];
  const TAGS = ['agent-chat', 'agent-stream', 'artifact-viewer', 'agent-composer', 'task-panel'];

  /** Where everything inside is, from the element's corner, and how it looks. */
  function picture(element) {
    const origin = element.getBoundingClientRect();
    const inside = deepAll(element, '[part]').map((part) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      const { font, color, textTransform, textAlign } = getComputedStyle(part);
      const box = width ? [x - origin.x, y - origin.y, width, height].map(Math.round) : [];
      return [part.part.value, ...box, font, color, textTransform, textAlign].join(' ');
    });
    return [`${element.localName} ${origin.width} by ${origin.height}`, ...inside];
  }

  async function pictures(rules) {
    const others = TAGS.slice(1).map((tag) => `<${tag}></${tag}>`);
    const sized = `${TAGS} { flex: none !important; width: 500px !important; height: 300px !important }`;
    const { page } = await talk(
      `<style>${rules} ${sized}</style><agent-session>${others.join('')}</agent-session><agent-chat></agent-chat>`,
    );
    page.querySelector('agent-chat').restore(transcript(...CONVERSATION));
    await shows(page.querySelector('agent-chat'), 'Monday');
    const elements = [...page.querySelectorAll(TAGS.join())];
    await eventually(() => elements.every(({ clientHeight }) => clientHeight === 300));
    await drawn();
    const seen = elements.flatMap((element) => {
      // WebKit ignores `scrollTo(0, 0)` after a change of `display`.
      deep(element, '[part=scroller]')?.scrollBy(0, -10_000);
      return picture(element);
    });
    page.remove();
    return seen;
  }

  let plain;
  // An element's own padding is the page's to set.
  before(async () => (plain = await pictures('* { padding: 9px }')));

  for (const sheet of SHEETS)
    for (const priority of ['', ' !important'])
      it(`changes nothing inside with ${sheet.split(';')[0]}${priority}`, async () => {
        const seen = await pictures(
          `* { ${sheet.replaceAll(';', `${priority};`)} } :root { font-size: 10px !important }`,
        );
        expect([seen.length, seen.filter((line, at) => line !== plain[at]).slice(0, 5)]).to.eql([plain.length, []]);
      });

  it('leaves the page free to size, place and hide an element', async () => {
    const { session } = await mount(`<style>* { ${SHEETS[0]} } .closed { display: none }
      agent-chat { position: fixed; inset: 10px auto auto 20px; margin: 5px; width: 400px; height: 300px }</style><agent-chat></agent-chat>`);
    expect(session.getBoundingClientRect().toJSON()).to.include({ x: 25, y: 15, width: 400, height: 300 });
    session.className = 'closed';
    expect(session.checkVisibility()).to.equal(false);
  });

  it('is withstood by a chat when it comes later', async () => {
    const { page, session } = await mount('<agent-chat style="height: 300px"></agent-chat>');
    page.insertAdjacentHTML('beforeend', '<style>* { all: unset }</style>');
    await eventually(() => session.clientHeight === 300);
    session.hidden = true;
    expect(session.checkVisibility()).to.equal(false);
  });
});
