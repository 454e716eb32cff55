import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { press, say, seen, useBrowser } from '../support/browser.js';
import { attach, ENTRIES, fileOf, fileSite, inspect, picture, turned } from '../support/file-site.js';
import { SAVED_TEXTS } from '../support/saved-texts.js';

const open = useBrowser();
const set = (page, settings) =>
  page.locator('agent-chat').evaluate((chat, given) => void Object.assign(chat, given), settings);
const urlsIn = (content) => content.flatMap(({ image_url: image }) => image?.url ?? []);
const urlOf = ({ mimeType, buffer }) => `data:${mimeType};base64,${buffer.toString('base64')}`;
const pdf = (name, length) => fileOf(name, 'application/pdf', 'x'.repeat(length));
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><circle cx="5" cy="5" r="4"/></svg>';

async function sendWith(page, files, answer = 'Answer 1') {
  await attach(page, ...files);
  await say(page, 'Look', null);
  await seen(page, answer);
}

for (const entry of ENTRIES) {
  describe(`files on ${entry}`, () => {
    const start = (context, options) => fileSite(context, open, entry, options);

    it('scales phone photos, upright, also when they are over the size limit', async (context) => {
      const { page, sent } = await start(context);
      const photo = turned(await picture(page, 'a.jpg', 'image/jpeg', 4000, 3000, { grain: 40 }));
      assert.ok(photo.buffer.length > 4e6);
      await set(page, { limits: { attachmentSize: 2e6 } });
      await sendWith(page, [photo, photo, photo]);
      const urls = urlsIn(sent());
      const { size, topRight } = await inspect(page, urls[0]);
      assert.deepEqual([urls.length, size, topRight[0] > 240], [3, [1536, 2048], true]);
      assert.ok(!Buffer.from(urls[0].split(',')[1], 'base64').includes('Exif'));
    });

    it('keeps a screenshot a PNG, transparency, and the bytes of what is small, long, moving or unreadable', async (context) => {
      const { page, sent } = await start(context);
      const kept = [
        await picture(page, 'small.jpg', 'image/jpeg', 800, 600, { grain: 40 }),
        await picture(page, 'long.jpg', 'image/jpeg', 300, 3000, { grain: 20 }),
        fileOf('moving.gif', 'image/gif', 'GIF89a'.padEnd(50_000)),
        fileOf('broken.png', 'image/png', 'x'.repeat(50_000)),
      ];
      const screenshot = await picture(page, 'screen.png', 'image/png', 3000, 1500);
      const cutOut = await picture(page, 'cut.png', 'image/png', 1600, 1600, { grain: 40, isClear: true });
      await sendWith(page, [screenshot, cutOut, ...kept]);
      const [screen, cut, ...rest] = urlsIn(sent());
      assert.deepEqual([screen.slice(5, 14), (await inspect(page, screen)).size], ['image/png', [2048, 1024]]);
      assert.deepEqual([cut.length < 1.4e6, (await inspect(page, cut)).bottomRight[3]], [true, 0]);
      assert.deepEqual(
        rest.map((url, at) => url === urlOf(kept[at])),
        [true, true, true, true],
      );
    });

    it('scales what code sends before it is uploaded, as far as the host says', async (context) => {
      const { page } = await start(context);
      const { buffer } = await picture(page, 'a.jpg', 'image/jpeg', 3000, 2000);
      const widths = await page.locator('agent-chat').evaluate(
        async (chat, bytes) => {
          const found = [];
          chat.upload = async (file) => `/${found.push((await createImageBitmap(file)).width)}`;
          for (const imageSize of [undefined, 900, Infinity]) {
            chat.limits = { imageSize };
            await chat.send('', { files: [new File([Uint8Array.from(bytes)], 'a.jpg')] });
          }
          return found;
        },
        [...buffer],
      );
      assert.deepEqual(widths, [2048, 900, 3000]);
    });

    it('names a refused file, and goes on without it, also after later messages and reloads', async (context) => {
      const { page, posted } = await start(context, { attributes: 'persist', maxLength: 50_000 });
      const isSaved = (text) =>
        page
          .locator('agent-chat')
          .evaluate((chat) => chat.threads.save())
          .then(() => page.reload())
          .then(() => seen(page, text));
      await sendWith(page, [pdf('big.pdf', 90_000), pdf('small.pdf', 10)], 'too large to send with “big.pdf”.');
      await say(page, 'Hello?', 'error');
      await isSaved('too large to send with “big.pdf”.');
      await press(page, 'Remove 1 file');
      await seen(page, 'Answer 1');
      await isSaved('Answer 1');
      await say(page, 'More', null);
      await seen(page, 'Answer 2');
      assert.deepEqual(JSON.stringify(posted[1]).match(/\w+\.pdf|Look|Hello\?/g), ['small.pdf', 'Look', 'Hello?']);
    });

    it('leaves no empty message when its only file is removed', async (context) => {
      const { page, sent } = await start(context, { maxLength: 50_000 });
      await attach(page, pdf('big.pdf', 90_000));
      await say(page, '', 'error');
      await press(page, 'Remove 1 file');
      await seen(page, 'Answer 1');
      assert.equal(sent(), '(File removed)');
    });

    it('removes a file in an edit, and keeps it if that is canceled', async (context) => {
      const { page, sent } = await start(context);
      await sendWith(page, [pdf('a.pdf', 10), pdf('b.pdf', 10)]);
      for (const [name, end] of [
        ['b.pdf', 'Cancel'],
        ['a.pdf', 'Ask again'],
      ]) {
        await press(page, 'Edit message');
        await press(page, `Remove ${name}`);
        await press(page, end);
      }
      await seen(page, 'Answer 2');
      assert.deepEqual(JSON.stringify(sent()).match(/\w+\.pdf|Look/g), ['b.pdf', 'Look']);
    });

    it('sends what Excel and Notepad save as readable text', async (context) => {
      const { page, sent } = await start(context);
      await sendWith(
        page,
        SAVED_TEXTS.map(({ encoding, bytes }) => fileOf(`${encoding}.csv`, 'text/csv', bytes)),
      );
      const wanted = SAVED_TEXTS.map(({ encoding, text }) => `${encoding}.csv:\n${text}`);
      assert.deepEqual(
        sent().map(({ text }) => text),
        [...wanted, 'Look'],
      );
    });

    it('reads a Central European file for a reader of Polish', async (context) => {
      const { page, sent } = await start(context, { locale: 'pl' });
      await attach(
        page,
        fileOf('a.csv', 'text/csv', Buffer.from('496d69ea3b4d696173746f0a50617765b33ba3f3649f', 'hex')),
      );
      await sendWith(page, []);
      assert.equal(sent()[0].text, 'a.csv:\nImię;Miasto\nPaweł;Łódź');
    });

    it('sends text with no type, and refuses bytes with none', async (context) => {
      const { page, sent } = await start(context);
      const names = ['Dockerfile', 'App.vue', 'main.tf'];
      await attach(page, fileOf('core', 'application/octet-stream', [0x7f, 0, 0xff, 1]));
      await page.getByText('“core” is not of a type that can be attached.').waitFor();
      await sendWith(
        page,
        names.map((name) => fileOf(name, 'application/octet-stream', 'é')),
      );
      assert.deepEqual(
        sent().map(({ text }) => text),
        [...names.map((name) => `${name}:\né`), 'Look'],
      );
    });

    it('shows and enlarges a drawing and a long picture, and offers what it cannot draw', async (context) => {
      const { page } = await start(context, { attributes: 'accept="image/*"' });
      const long = await picture(page, 'long.png', 'image/png', 300, 3000);
      await sendWith(page, [fileOf('a.svg', 'image/svg+xml', SVG), long, fileOf('a.heic', 'image/heic', 'ftyp')]);
      for (const name of ['a.svg', 'long.png']) {
        const enlarge = page.getByRole('button', { name: `Enlarge ${name}` });
        await enlarge.waitFor();
        const small = await page.getByRole('img', { name }).boundingBox();
        assert.ok(small.width >= 96 && small.height >= 96);
        await enlarge.press('Enter');
        const large = page.getByRole('dialog', { name }).getByRole('img');
        await large.waitFor();
        assert.ok((await large.boundingBox()).width >= 300);
        await page.keyboard.press('Escape');
        await page.locator('dialog.enlarged').waitFor({ state: 'detached' });
        assert.ok(await enlarge.evaluate((button) => button.matches(':focus')));
      }
      const [saved] = await Promise.all([page.waitForEvent('download'), press(page, 'a.heic')]);
      assert.equal(saved.suggestedFilename(), 'a.heic');
    });

    it('sends a picture along with a suggestion, and leaves the draft', async (context) => {
      const { page, sent } = await start(context);
      await set(page, { suggestions: ['What is this?'] });
      await page.getByRole('textbox').fill('Mine');
      await attach(page, await picture(page, 'a.jpg', 'image/jpeg', 3000, 2000));
      await press(page, 'What is this?');
      await seen(page, 'Answer 1');
      assert.deepEqual([urlsIn(sent()).length, sent()[1].text], [1, 'What is this?']);
      assert.equal(await page.getByRole('textbox').inputValue(), 'Mine');
    });

    it('cuts a long name before its extension', async (context) => {
      const { page } = await start(context, { viewport: { width: 360, height: 640 } });
      const cutOf = (within) =>
        page.locator(`${within} .file-name`).evaluate((name) => {
          const { firstElementChild: stem } = name;
          return [
            stem.scrollWidth > stem.clientWidth,
            name.scrollWidth > name.clientWidth,
            name.textContent.slice(stem.textContent.length),
          ];
        });
      await attach(page, pdf(`${'Quarterly report '.repeat(6)}.pdf`, 10));
      assert.deepEqual(await cutOf('[part=attachment]'), [true, false, '.pdf']);
      await sendWith(page, []);
      assert.deepEqual(await cutOf('[part=file]'), [true, false, '.pdf']);
    });
  });
}

describe('files whose code cannot be loaded', () => {
  it('keep their whole name above the notice on a phone', async (context) => {
    const { page } = await fileSite(context, open, ENTRIES[1], {
      viewport: { width: 360, height: 640 },
      expected: /ERR_FAILED/,
    });
    await page.route('**/extras/*', (route) => route.abort());
    await attach(page, pdf('Quarterly report for the board, final version.pdf', 10));
    const notice = page.locator('[part=notice]');
    const failure = await notice.getByRole('alert').boundingBox();
    const name = await notice.getByText('version.pdf').boundingBox();
    assert.ok(name.y + name.height <= failure.y && name.x + name.width <= 360);
    assert.ok(name.width > 120 && failure.width > 120);
  });
});

describe('files on the one file, copied alone', () => {
  it('sends UTF-8 and pictures, and says what to do with other text', async (context) => {
    const { page, sent } = await fileSite(context, open, ENTRIES[0], { isAlone: true });
    await attach(page, fileOf('gbk.csv', 'text/csv', SAVED_TEXTS[0].bytes));
    await page.getByText('“gbk.csv” could not be read as text. Save it as UTF-8').waitFor();
    const photo = await picture(page, 'a.jpg', 'image/jpeg', 3000, 2000);
    await sendWith(page, [fileOf('a.csv', 'text/csv', '城'), photo]);
    assert.deepEqual([sent()[0].text, urlsIn(sent()).length], ['a.csv:\n城', 1]);
  });
});
