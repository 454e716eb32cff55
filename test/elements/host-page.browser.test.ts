// What sites and browsers do around a chat: shortcuts, dialogs and translation.
import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { html, render } from 'lit';
import { outlastTranslation } from '../../src/ui/element/translation.js';
import { button, deep, deepAll, deepFocus, deepText, drawn, eventually, shows } from '../support/dom.js';
import { agUi } from '../support/frames.js';
import { opened, said } from '../support/long-thread.js';
import { answer, CHAT, fieldOf, mount, running } from '../support/page.js';

const OWN_LAYOUT =
  '<agent-session src="/agent"><agent-stream></agent-stream><agent-composer></agent-composer></agent-session>';

let listening;
beforeEach(() => (listening = new AbortController()));
afterEach(() => listening.abort());

function keysHeardBy(target, { capture = false, types = ['keydown'] } = {}) {
  const keys = [];
  for (const type of types)
    target.addEventListener(type, ({ key }) => keys.push(key), { capture, signal: listening.signal });
  return keys;
}

async function openEditor(session) {
  (await button(session, 'Edit message')).click();
  await eventually(() => deepFocus().ariaLabel === 'Edit message' && deepFocus().matches('textarea'));
  return deepFocus();
}

describe("A page's shortcuts", () => {
  const types = ['keydown', 'keypress', 'keyup'];

  for (const markup of [CHAT, OWN_LAYOUT]) {
    it(`hear nothing that is typed in ${markup.slice(0, 12)}`, async () => {
      const { session } = await opened([said(0), said(1)], markup);
      const heard = keysHeardBy(document, { types });
      const captured = keysHeardBy(document, { types, capture: true });
      for (const open of [() => deep(session, '[part=field]'), () => openEditor(session)]) {
        const field = await open();
        field.focus();
        field.select();
        await sendKeys({ type: 'and/or j?' });
        for (const press of ['Backspace', 'ArrowLeft', 'Delete']) await sendKeys({ press });
        expect(field.value).to.equal('and/or ');
      }
      expect(heard).to.eql([]);
      expect([...new Set(captured)]).to.eql(['Unidentified']);
    });
  }

  it('hear nothing from a chat that was moved, or that outlasts another', async () => {
    const { page, session } = await mount(CHAT + CHAT);
    page.lastElementChild.remove();
    page.append(session);
    const captured = keysHeardBy(document, { capture: true });
    fieldOf(session).focus();
    await sendKeys({ type: '/' });
    expect([fieldOf(session).value, captured]).to.eql(['/', ['Unidentified']]);
  });

  it('still hear modifiers, Escape, Tab, and keys outside our fields', async () => {
    const { page, session } = await mount('<agent-chat src="/agent"><input slot="header"></agent-chat>');
    const [heard, onElement] = [keysHeardBy(document), keysHeardBy(session)];
    fieldOf(session).focus();
    // As a site's shortcuts do. Otherwise Firefox moves focus to its own search fields.
    const take = (event) => /^[k/]$/.test(event.key) && event.preventDefault();
    document.addEventListener('keydown', take, { signal: listening.signal });
    for (const press of ['a', 'Control+k', 'Escape', 'F8', 'Tab', '/']) await sendKeys({ press });
    page.querySelector('input').focus();
    await sendKeys({ press: 'b' });
    expect(heard).to.eql(['Control', 'k', 'Escape', 'F8', 'Tab', '/', 'b']);
    expect(onElement).to.eql(['a', ...heard]);
  });
});

describe('Escape in a dialog', () => {
  it('closes the message editor first, unheard by the page', async () => {
    const { page, session } = await opened([said(0), said(1)], `<dialog>${CHAT}</dialog>`);
    const dialog = page.querySelector('dialog');
    dialog.showModal();
    const heard = [keysHeardBy(document), keysHeardBy(document, { capture: true })];
    const editor = await openEditor(session);
    await sendKeys({ press: 'Escape' });
    expect([editor.isConnected, dialog.open, heard]).to.eql([false, true, [[], []]]);
    await sendKeys({ press: 'Escape' });
    expect([dialog.open, heard]).to.eql([false, [['Escape'], ['Escape']]]);
  });

  it('closes the Tools menu, unheard by the page', async () => {
    const { session } = await mount(CHAT);
    session.tools = [{ name: 'look', description: 'Looks.', execute: () => 1 }];
    (await button(session, 'Tools')).focus();
    await sendKeys({ press: 'Enter' });
    await eventually(() => deep(session, ':popover-open'));
    const heard = keysHeardBy(document, { capture: true });
    await sendKeys({ press: 'Escape' });
    expect([deepAll(session, ':popover-open'), heard]).to.eql([[], []]);
  });
});

describe('A translated page', () => {
  const fontFor = ({ data }) => Object.assign(document.createElement('font'), { textContent: data });
  const WAYS = {
    replacing: (text) => text.replaceWith(fontFor(text)),
    'inserting and removing': (text) => (text.before(fontFor(text)), text.remove()),
    wrapping: (text) => text.parentNode.insertBefore(document.createElement('font'), text).append(text),
  };

  function translate(node, way) {
    if (node instanceof Text) return way(node);
    if (node.translate === false) return;
    for (const child of [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])]) translate(child, way);
  }

  for (const [name, way] of Object.entries(WAYS)) {
    it(`shows the rest of an answer, when translated by ${name}`, async () => {
      const { session, write, finish } = await running();
      for (const [delta, shown] of [
        ['The parcel left', 'left'],
        [' the **depot', 'depot'],
        ['** on Monday.\n\n- One', 'One'],
        [' box\n\n- Two', 'Two'],
      ]) {
        write(agUi.text(delta));
        await shows(session, shown);
        translate(session, way);
        await drawn();
      }
      write(agUi.text(' bags'));
      await finish();
      expect(deepText(deep(session, '[part=text]'))).to.equal('The parcel left the depot on Monday.One boxTwo bags');
      await button(session, 'Regenerate');
    });

    it(`shows each change of a template, when translated by ${name}`, async () => {
      const box = document.createElement('div');
      outlastTranslation(box, listening.signal);
      const draw = (count, note) => render(html`<p>${count} of ${3} done${note} today</p>`, box);
      draw(1, '');
      for (const [count, note, expected] of [
        [2, '', '2 of 3 done today'],
        [2, html`<b>!</b>`, '2 of 3 done! today'],
        [3, '?', '3 of 3 done? today'],
        [3, '', '3 of 3 done today'],
      ]) {
        translate(box, way);
        await Promise.resolve();
        draw(count, note);
        await Promise.resolve();
        expect(box.textContent).to.equal(expected);
      }
    });
  }

  it('shows the rest of an answer in a chat that was moved', async () => {
    const { page, session, write, finish } = await running();
    write(agUi.text('The parcel left'));
    await shows(session, 'left');
    page.append(session);
    translate(session, WAYS.replacing);
    write(agUi.text(' on Monday.'));
    await finish();
    await shows(session, 'The parcel left on Monday.');
  });

  it('draws a conversation that starts after it, and the new status of a call', async () => {
    const { session } = await mount(CHAT, answer(agUi.call('c', 'look', {}), agUi.text('Found it.')));
    translate(session, WAYS.replacing);
    await session.send('Go');
    await shows(session, 'Found it.');
    const { session: other, write, finish } = await running();
    write(agUi.call('c', 'look', {}));
    const card = await eventually(() => deep(other, 'tool-call-card'));
    await drawn();
    const before = deepText(card);
    translate(other, WAYS.replacing);
    await finish(agUi.error('Down'));
    expect(before).not.to.include('Stopped');
    expect(deepText(card)).to.include('Stopped');
  });

  it('keeps the translation of finished text, and leaves code alone', async () => {
    const { session, write, finish } = await running();
    write(agUi.text('Run `ls`:\n\n```\nls -l\n```\n\nThen'));
    await shows(session, 'Then');
    translate(session, (text) => text.replaceWith(fontFor({ data: text.data.toUpperCase() })));
    write(agUi.text(' wait.'));
    await finish();
    expect(deepAll(session, '[part=text] :is(p, pre)').map(deepText)).to.eql(['RUN ls:', 'ls -l\n', 'Then wait.']);
  });
});

describe("A user's message", () => {
  it('is folded when long, and opens', async () => {
    const { session } = await opened([said(0, 'A line\n'.repeat(20_000)), said(1), said(2, 'A line\n'.repeat(20))]);
    const [long, short] = deepAll(session, '[part=bubble]');
    expect(long.offsetHeight).to.be.below(short.offsetHeight);
    (await button(session, 'Show all')).click();
    expect(long.offsetHeight).to.be.above(900 * short.offsetHeight);
  });

  it('runs in the direction of most of its text', async () => {
    const texts = ['Docker هو أداة `docker compose up --detach`', 'שלום means peace'];
    const { session } = await opened([said(0, texts[0]), said(1), said(2, texts[1])]);
    expect(deepAll(session, '[part=bubble]').map(({ dir }) => dir)).to.eql(['rtl', 'ltr']);
  });
});
