import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { serveSite, useBrowser } from '../support/browser.js';

const body = '<main lang="en"><agent-composer></agent-composer><artifact-viewer></artifact-viewer></main>';
const speak = (page, lang) => page.locator('main').evaluate((main, tag) => void (main.lang = tag), lang);
const hasButton = (page, name) => page.getByRole('button', { name, exact: true }).waitFor();
const show = (page, mediaType, content) =>
  page.locator('artifact-viewer').evaluate((viewer, artifact) => void (viewer.artifact = artifact), {
    id: mediaType,
    version: 1,
    title: 'Work',
    mediaType,
    content,
  });

describe('languages beside the bundle, under the strict policy', () => {
  const open = useBrowser();

  it('load once each, on first need', async (context) => {
    const { url, requests } = await serveSite(context, { body });
    const page = await open(url);
    const loaded = () => requests.flatMap((path) => /^\/extras\/(zh-hant|\w\w)-/.exec(path)?.[1] ?? []);
    await hasButton(page, 'Send');
    assert.deepEqual(loaded(), []);
    const names = {
      zh_HK: '傳送',
      ja: '送信',
      ko: '보내기',
      'es-419': 'Enviar',
      fr: 'Envoyer',
      de: 'Senden',
      ar: 'إرسال',
      'zh-TW': '傳送',
    };
    for (const [lang, name] of Object.entries(names)) await speak(page, lang).then(() => hasButton(page, name));
    assert.deepEqual(loaded(), ['zh-hant', 'ja', 'ko', 'es', 'fr', 'de', 'ar']);
  });

  it('leave the nearest built-in one on show if they are missing', async (context) => {
    const page = await open((await serveSite(context, { body })).url, { expected: /404/ });
    await page.route('**/extras/*', (route) => route.fulfill({ status: 404 }));
    for (const [lang, name] of [
      ['zh-TW', '发送'],
      ['ja', 'Send'],
    ]) {
      await Promise.all([page.waitForResponse('**/extras/*'), speak(page, lang)]);
      await hasButton(page, name);
    }
  });

  it('reach tables and charts', async (context) => {
    const page = await open((await serveSite(context, { body })).url);
    await speak(page, 'de');
    await show(page, 'text/csv', `a,b\n${'x,y\n'.repeat(1200)}`);
    await page.getByText('Zeilen 1–200 von 1.200').waitFor();
    const encoding = {
      x: { field: 'day', timeUnit: 'month', type: 'ordinal', axis: { format: '%B', formatType: 'time' } },
      y: { field: 'n', type: 'quantitative' },
    };
    const chart = { data: { values: [{ day: '2024-03-15', n: 20000 }] }, mark: 'bar', encoding };
    await show(page, 'application/vnd.vegalite+json', JSON.stringify(chart));
    const svg = decodeURIComponent(await page.getByRole('img', { name: 'Work' }).getAttribute('src'));
    assert.match(svg, />20\.000</);
    assert.match(svg, />März</);
  });
});
