// The built files in a real Radix dialog, in other focus traps, and on paper.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { buildSync } from 'esbuild';
import { pdfPages, RADIX_PAGE } from '../sdks/host-page.js';
import { press, serveSite, useBrowser } from '../support/browser.js';
import { keyboardOf } from '../support/keyboard.js';
import { lazySite } from '../support/lazy-site.js';

const open = useBrowser();

const CHAT = '<agent-chat src="/agent"></agent-chat>';
const OWN_LAYOUT =
  '<agent-session src="/agent"><agent-stream></agent-stream><agent-composer></agent-composer></agent-session>';
const CLOSE = '<button>Close</button>';

const said = (index, text) => ({
  id: `m${index}`,
  role: index % 2 ? 'assistant' : 'user',
  status: 'completed',
  parts: [{ type: 'text', text }],
});

async function restore(page, texts) {
  await page.locator('agent-composer textarea').first().waitFor({ state: 'attached' });
  await page.evaluate(
    (messages) => document.querySelector('[src="/agent"]').restore({ version: 1, id: 'thread', messages, state: {} }),
    texts.map((text, index) => said(index, text)),
  );
  await page.locator('[part~=assistant-message]').last().waitFor();
}

describe('A focus trap', () => {
  const [radix] = buildSync({ entryPoints: [RADIX_PAGE], bundle: true, minify: true, write: false }).outputFiles;
  const byHand = `const box = document.querySelector('section');
    box.addEventListener('keydown', (event) => {
      if (event.key !== 'Tab') return;
      const stops = [...box.querySelectorAll('*')].filter((element) => element.tabIndex >= 0);
      const [from, to] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
      if (document.activeElement !== from) return;
      event.preventDefault();
      to.focus();
    })`;

  async function trapped(
    context,
    script,
    content,
    serve: typeof lazySite = (context, body, options) => serveSite(context, { body, ...options }),
  ) {
    const body = `<button>Outside</button><section>${content}</section><button>Outside</button><script src="/trap" defer></script>`;
    const routes = {
      '/trap': (_request, response) => response.setHeader('content-type', 'text/javascript').end(script),
    };
    const { url } = await serve(context, body, { routes });
    const page = await open(url);
    await restore(page, ['Hello', 'Hi']);
    return page;
  }

  /** The places that a key leads through, from Close until it is back there. */
  async function round(page, key) {
    const keyboard = keyboardOf(page);
    const places = [];
    await page.getByText('Close').focus();
    while (places.length < 20 && !places.at(-1)?.endsWith('Close')) places.push(await keyboard.press(key));
    return places.join('\n');
  }

  for (const [name, script] of Object.entries({ Radix: radix.text, 'by hand': byHand })) {
    for (const content of name === 'Radix' ? [CHAT + CLOSE, CLOSE + CHAT, OWN_LAYOUT + CLOSE] : [CLOSE + OWN_LAYOUT]) {
      it(`${name} leads to the field and back, both ways: ${content.slice(0, 32)}`, async (context) => {
        const page = await trapped(context, script, content);
        const [forwards, backwards] = [await round(page, 'Tab'), await round(page, 'Shift+Tab')];
        for (const places of [forwards, backwards]) {
          assert.match(places, /textarea: Message[^]*Close$/);
          assert.doesNotMatch(places, /Outside/);
        }
        for (const control of [/Send/, /Regenerate/]) assert.match(forwards + backwards, control);
      });
    }
  }

  it('of Radix stays open for the Escape that closes the editor, on the lazy entry', async (context) => {
    const page = await trapped(context, radix.text, CHAT + CLOSE, lazySite);
    const editor = page.getByRole('textbox', { name: 'Edit message' });
    await press(page, 'Edit message');
    await editor.press('Escape');
    assert.deepEqual([await editor.count(), await page.getByRole('dialog').count()], [0, 1]);
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  });

  it('gets its stop without adding one to an ordinary page', async (context) => {
    const page = await trapped(context, '', CLOSE + CHAT);
    await page.getByText('Close').focus();
    assert.match(await keyboardOf(page).press('Tab'), /^agent-stream div: Conversation/);
  });
});

describe('Printing', () => {
  const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const ANSWER = numbered(60, (index) => `Paragraph P${index}. ${'Some more words. '.repeat(8)}`).join('\n\n');

  async function printed(context, body, style, texts, options?) {
    const routes = { '/style': (_request, response) => response.setHeader('content-type', 'text/css').end(style) };
    const { url } = await serveSite(context, { body: `<link rel="stylesheet" href="/style">${body}`, routes });
    const page = await open(url, options);
    await page.evaluate(() => document.querySelector('body > dialog')?.showModal());
    await restore(page, texts);
    return { page, print: async () => (await pdfPages(await page.pdf())).join('\n') };
  }

  const missing = (text, letter, count) =>
    numbered(count, (index) => `${letter}${index}.`).filter((mark) => !text.includes(mark));

  for (const [name, body, style, options] of [
    ['a dark chat', CHAT.replace('>', ' theme="dark">'), 'agent-chat { height: 300px }'],
    [
      'an application shell',
      `<main><h1>Site</h1><div>${CHAT}</div></main>`,
      'html, body { height: 100%; overflow: hidden } main { position: fixed; inset: 0; display: flex; flex-direction: column } div { flex: 1 1 0; min-height: 0; overflow: hidden }',
    ],
    ["the host's own layout", OWN_LAYOUT, 'agent-session { display: grid; grid-template-rows: 300px auto }'],
    ['a modal dialog', `<dialog>${CHAT}</dialog>`, 'dialog { width: 600px; height: 400px }'],
    ['an open launcher', '<p>Site</p><agent-launcher src="/agent" open></agent-launcher>', ''],
    [
      'a launcher on a phone',
      '<agent-launcher src="/agent" open></agent-launcher>',
      '',
      { viewport: { width: 360, height: 640 } },
    ],
  ]) {
    it(`gives the whole answer from ${name}`, async (context) => {
      const { page, print } = await printed(context, body, style, ['Hello', ANSWER], options);
      const scroller = page.locator('[part~=scroller]');
      const before = await scroller.boundingBox();
      const text = await print();
      assert.deepEqual(missing(text, 'P', 60), []);
      assert.equal(text.includes('Site'), body.includes('Site'));
      assert.deepEqual(await scroller.boundingBox(), before);
    });
  }

  it('gives a windowed thread whole, and leaves the reader where they were', async (context) => {
    const { page, print } = await printed(
      context,
      CHAT,
      '',
      numbered(300, (index) => `Message M${index}.`),
    );
    await page.locator('[part~=scroller]').hover();
    await page.mouse.wheel(0, -9000);
    await page.getByRole('button', { name: 'Scroll to latest' }).waitFor();
    const inView = () =>
      page.locator('[part~=scroller]').evaluate(async (scroller) => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        const rows = [...scroller.querySelectorAll('.message')];
        const top = rows.find((row) => row.getBoundingClientRect().top > 0);
        return [rows.length < 100, top.textContent.trim(), Math.round(top.getBoundingClientRect().top)];
      });
    const before = await inView();
    assert.deepEqual(missing(await print(), 'M', 300), []);
    assert.deepEqual(await inView(), before);
  });

  it('gives long code, wide tables and a folded message', async (context) => {
    const code = numbered(100, (index) => `${'value + '.repeat(20)}C${index}.`).join('\n');
    const tableOf = (letter, count) =>
      `${'| Name '.repeat(9)}|\n${'|---'.repeat(9)}|\n${numbered(count, (index) => `${'| a longer cell '.repeat(8)}| ${letter}${index}. |`).join('\n')}`;
    const { print } = await printed(context, CHAT, '', [
      numbered(60, (index) => `U${index}.`).join('\n'),
      `\`\`\`\n${code}\n\`\`\`\n\n${tableOf('S', 5)}\n\n${tableOf('T', 80)}`,
    ]);
    const text = await print();
    const lost = Object.entries({ U: 60, C: 100, S: 5, T: 80 }).flatMap(([letter, count]) =>
      missing(text, letter, count),
    );
    assert.deepEqual(lost, []);
  });
});
