import { expect } from '@open-wc/testing';
import { sendKeys, setViewport } from '@web/test-runner-commands';
import { button, deep, deepText, eventually, saved, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { answer, click, mount, textsOf } from '../../support/page.js';
import { choose, focusIs, outline, thread } from '../../support/thread-list.js';

/** A host's store with two conversations. The methods named in `down` fail. */
async function onStore(down, fields = {}) {
  const markup = `<agent-chat src="/agent" persist-key="${crypto.randomUUID()}" style="height: 500px; width: 1140px"></agent-chat>`;
  const { session: chat } = await mount(markup, answer(agUi.text('Noted')));
  const pages = ['First', 'Second'].map((title, index) => {
    const { messages, ...head } = thread(title, `The ${title} answer`);
    return { head: { ...head, ...fields, updatedAt: 1e12 - index, revision: 'r', length: 2 }, start: 0, messages };
  });
  const calls = [];
  const method =
    (name, run) =>
    async (...given) => {
      if (down.has(name)) throw new Error('500');
      calls.push(name);
      return run(...given);
    };
  chat.storage = {
    list: method('list', () => pages.map(({ head }) => head)),
    load: method('load', (id) => pages.find(({ head }) => head.id === id)),
    save: method('save', () => true),
    delete: method('delete', () => true),
  };
  const list = await eventually(() => deep(chat, 'agent-thread-list'));
  await chat.threads.opening;
  return { chat, list, calls };
}

async function retryByKeyboard(list) {
  list.focus();
  await sendKeys({ press: 'Tab' });
  await sendKeys({ press: 'Tab' });
  await focusIs('Retry');
  await sendKeys({ press: 'Enter' });
  await eventually(() => !deep(list, '[part=problem]'));
}

describe('what the list says is wrong', () => {
  before(() => setViewport({ width: 1200, height: 600 }));

  it('is that a conversation could not be loaded, which is then neither exported nor deleted', async () => {
    const down = new Set();
    const { chat, list, calls } = await onStore(down);
    down.add('load');
    await chat.threads.open('Second');
    await shows(deep(list, '[data-id=Second]'), 'could not be loaded');
    expect(deepText(list)).not.to.include('Your saved conversations');
    await expect(chat).to.be.accessible();
    for (const action of ['Export as JSON', 'Export as Markdown', 'Delete']) {
      const files = await saved(async () => {
        await choose(list, 'Second', action);
        await shows(list, `“Second” could not be ${action === 'Delete' ? 'deleted' : 'loaded or saved'}.`);
      });
      expect(files).to.eql([]);
      await click(await button(list, 'Dismiss'));
    }
    expect(calls).not.to.include('delete');
    down.clear();
    await retryByKeyboard(list);
    await shows(chat, 'The Second answer');
    await focusIs('Second');
  });

  it('is that a conversation is not saved, until Retry writes it', async () => {
    const down = new Set(['save']);
    const { chat, list, calls } = await onStore(down);
    await chat.send('More');
    await shows(deep(list, '[data-id=First]'), 'not saved');
    await click(await button(list, 'Retry'));
    await shows(list, '“First” could not be loaded or saved.');
    down.clear();
    await retryByKeyboard(list);
    expect(calls).to.include('save');
    await focusIs('First');
    await eventually(() => !deep(list, '[role=alert]'));
  });

  it('is that the list could not be loaded, and not that it is empty', async () => {
    const down = new Set(['list']);
    const { chat, list } = await onStore(down);
    await shows(list, 'Your saved conversations could not be loaded.');
    await expect(chat).to.be.accessible();
    expect(deepText(list)).not.to.include('will appear here');
    down.clear();
    (await button(list, 'Retry')).focus();
    await sendKeys({ press: 'Enter' });
    await eventually(() => outline(list).includes('Second') && !deep(list, '[role=alert]'));
    expect(list.matches(':focus-within')).to.equal(true);
  });

  it('is that a conversation is a copy', async () => {
    const { list } = await onStore(new Set(), { isCopy: true });
    await eventually(() => textsOf(list, 'small')[0]?.startsWith('Copy · '));
  });
});
