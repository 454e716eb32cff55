import { expect, fixture } from '@open-wc/testing';
import { setViewport } from '@web/test-runner-commands';
import { styles as diffStyles } from '../../src/features/coding/diff/diff.styles.js';
import { styles as codeToolStyles } from '../../src/markdown/rich/code-tools.styles.js';
import { deepAll } from '../support/dom.js';
import { playScenes } from '../support/scenes.js';

const { modules } = await (await fetch('/custom-elements.json')).json();
const elements = modules.flatMap(({ declarations }) => declarations).filter(({ tagName }) => tagName);
const TAGS = elements.map(({ tagName }) => tagName).join();
const namesOf = (entries = []) => entries.map(({ name }) => name);

/** By tag: the names of the parts that it drew, and the `exportparts` of each element that it drew. */
const drawnParts = {};
const forwards = {};
/** Views bring their styles when they are first drawn. */
const adopted = new Set();

function note(page) {
  for (const { localName, shadowRoot } of deepAll(page, TAGS)) {
    for (const sheet of shadowRoot.adoptedStyleSheets) adopted.add(sheet);
    for (const element of shadowRoot.querySelectorAll('[part], [exportparts]')) {
      for (const name of element.part) (drawnParts[localName] ??= new Set()).add(name);
      if (element.shadowRoot) (forwards[localName] ??= {})[element.localName] = element.getAttribute('exportparts');
    }
  }
}

/** A bare copy of the shadow trees of an element, with every part that was seen in them. */
function skeleton(tag) {
  const host = document.createElement('div');
  const root = host.attachShadow({ mode: 'open' });
  // Firefox would share one style between parts that look the same, whatever names they are forwarded by.
  root.innerHTML = [...(drawnParts[tag] ?? [])].map((name) => `<i part="${name}" style="--of: ${tag}"></i>`).join('');
  for (const [inner, names] of Object.entries(forwards[tag] ?? {}))
    root.appendChild(skeleton(inner)).setAttribute('exportparts', names ?? '');
  return host;
}

/** The names that a rule of the page does not reach exactly one part with. */
async function missingParts(tag, names) {
  const rules = names.map((name, index) => `div::part(${name}) { order: ${index + 1} }`);
  const page = await fixture(`<div><style>${rules.join('')}</style></div>`);
  const reached = deepAll(page.appendChild(skeleton(tag)), 'i').map((part) => names[getComputedStyle(part).order - 1]);
  return names.filter((name) => reached.filter((other) => other === name).length !== 1);
}

/** The tokens that change nothing that a rule reads, when set above the element. */
async function missingTokens(tag, names) {
  const sheets = elements.flatMap(({ tagName }) => customElements.get(tagName).elementStyles);
  const source = [...sheets, ...[...adopted].flatMap(({ cssRules }) => [...cssRules]), diffStyles, codeToolStyles]
    .map(({ cssText }) => cssText)
    .join('');
  const read = [...new Set(source.replace(/--_(?!offset)[\w-]+:[^;]+;/g, '').match(/(?<=var\()--[\w-]+/g))];
  const page = await fixture(`<div><${tag}></${tag}></div>`);
  const style = getComputedStyle(page.firstChild);
  const values = () => read.map((name) => style.getPropertyValue(name)).join();
  const before = values();
  return names.filter((name) => {
    page.style.cssText = `${name}: 7px`;
    return values() === before;
  });
}

describe('what the manifest documents', () => {
  before(async function () {
    // It is one long story.
    this.timeout(90_000);
    await setViewport({ width: 1300, height: 1000 });
    const page = await fixture('<div></div>');
    await playScenes(page, () => note(page));
  });
  after(() => setViewport({ width: 800, height: 600 }));

  for (const { tagName, cssParts, cssProperties } of elements) {
    it(`exists in ${tagName}`, async () => {
      expect(await missingParts(tagName, namesOf(cssParts))).to.eql([]);
      expect(await missingTokens(tagName, namesOf(cssProperties))).to.eql([]);
    });

    it(`is all that ${tagName} drew`, () => {
      expect([...(drawnParts[tagName] ?? [])].filter((name) => !namesOf(cssParts).includes(name))).to.eql([]);
    });
  }

  it('is found missing when it is made up, or not forwarded by that name', async () => {
    expect(await missingParts('agent-chat', ['tool-head', 'avatar', 'field'])).to.eql(['avatar', 'field']);
    expect(await missingTokens('agent-chat', ['--agent-radius', '--agent-color-sky'])).to.eql(['--agent-color-sky']);
  });
});
