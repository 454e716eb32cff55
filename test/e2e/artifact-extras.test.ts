import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { press, serveSite, useBrowser } from '../support/browser.js';

const CHART = 'application/vnd.vegalite+json';
const BARS = {
  data: { values: [{ topic: 'Billing', count: 3, url: '/leak' }] },
  transform: [{ calculate: 'upper(datum.topic)', as: 'name' }],
  mark: 'bar',
  encoding: { x: { field: 'name' }, y: { field: 'count', type: 'quantitative' }, href: { field: 'url' } },
};

describe("an artifact's extras, under the strict policy", () => {
  const open = useBrowser();

  async function viewer(context, options?) {
    const { url, requests } = await serveSite(context, { body: '<artifact-viewer></artifact-viewer>' });
    const page = await open(url, options);
    let id = 0;
    const show = (mediaType, ...contents) => {
      id++;
      const versions = contents.map((content, at) => ({
        id: `${id}`,
        version: at + 1,
        title: `Work ${id}`,
        mediaType,
        content,
      }));
      return page.locator('artifact-viewer').evaluate((element, given) => void (element.artifact = given), versions);
    };
    const picture = async () => {
      const image = page.getByRole('img', { name: `Work ${id}` });
      return decodeURIComponent(await image.evaluate((node) => node.decode().then(() => node.src)));
    };
    return { page, show, picture, requests };
  }

  it('sort and page a table', async (context) => {
    const { page, show } = await viewer(context);
    await show(
      'text/csv',
      `\uFEFFname;n\r\n${Array.from({ length: 250 }, (_, n) => `"<b>;${n}";${n},5`).join('\r\n')}`,
    );
    const first = () => page.locator('td').first().textContent();
    await press(page, 'n');
    await press(page, 'n');
    assert.deepEqual([await first(), await page.locator('[aria-sort=descending]').textContent()], ['<b>;249', 'n']);
    await press(page, 'Next rows');
    await page.getByText('Rows 201–250 of 250').waitFor();
    assert.equal(await first(), '<b>;49');
    await show('text/csv', '```csv\na,b\nFenced,2\n```');
    await page.getByRole('cell', { name: 'Fenced' }).waitFor();
    await show('text/csv', 'a,b\n1,"2');
    await page.getByText('A quote on line 2').waitFor();
  });

  it('compare any two versions', async (context) => {
    const { page, show } = await viewer(context);
    await show('text/plain', ...['one', 'two', 'three'].map((word) => `${'same\n'.repeat(20)}${word}`));
    await press(page, 'Changes');
    await page.locator('del', { hasText: 'two' }).waitFor();
    await page.getByLabel('Compare with').selectOption('1');
    await page.locator('del', { hasText: 'one' }).waitFor();
    assert.deepEqual(await page.locator('ins').allTextContents(), ['three']);
    await press(page, 'Show 17 more lines');
    assert.equal(await page.locator('.same').count(), 20);
  });

  for (const [mediaType, content] of [
    ['text/vnd.mermaid', 'flowchart TD\n  Start --> End'],
    [CHART, JSON.stringify(BARS)],
  ]) {
    it(`draw ${mediaType} in the theme, and again when that changes`, async (context) => {
      const { page, show, picture } = await viewer(context, { reducedMotion: 'reduce' });
      const style = (name, value) => page.evaluate((pair) => document.body.style.setProperty(...pair), [name, value]);
      await style('--agent-color-accent', 'light-dark(rgb(15 118 110), hsl(0 100% 75% / 1))');
      await show(mediaType, content);
      assert.match(await picture(), /#0f766e/);
      assert.doesNotMatch(await picture(), /drop-shadow|#4c78a8|#6a6fdc/);
      await style('color-scheme', 'dark');
      await page.locator('img[src*="ff8080"][src*="ededf0"]').waitFor();
      await style('--agent-font-family', 'Georgia');
      await page.locator('img[src*="Georgia"]').waitFor();
    });
  }

  it('fill the panel with a chart, at any size, and keep room for each category', async (context) => {
    const { page, show, picture } = await viewer(context);
    const resize = (css) => page.locator('artifact-viewer').evaluate(({ style }, text) => (style.cssText = text), css);
    const spare = () =>
      page
        .locator('.figure')
        .evaluate(({ naturalWidth, naturalHeight, parentElement: body }) => [
          body.clientWidth - naturalWidth,
          body.clientHeight - naturalHeight,
        ]);
    await resize('width: 1200px; height: 700px');
    await show(CHART, JSON.stringify({ ...BARS, width: 200 }));
    await picture();
    assert.ok((await spare()).every((pixels) => pixels >= 30 && pixels < 54));
    await resize('width: 600px; height: 450px');
    await page.locator('img[src*="width%3D%22568%22"]').waitFor();
    await picture();
    assert.ok((await spare()).every((pixels) => pixels >= 30 && pixels < 54));
    const values = Array.from({ length: 80 }, (_, count) => ({ topic: `Topic ${count}`, count }));
    await show(CHART, JSON.stringify({ ...BARS, data: { values } }));
    assert.ok(Number(/ width="(\d+)/.exec(await picture())[1]) > 80 * 16);
    await resize('width: 320px; height: 450px');
    const long = [{ topic: 'Enterprise customers in northern Europe', count: 3 }];
    const encoding = { y: { field: 'topic' }, x: BARS.encoding.y, color: { field: 'topic' } };
    await show(CHART, JSON.stringify({ data: { values: long }, mark: 'bar', encoding }));
    assert.match(await picture(), /aria-roledescription="bar" d="M0,[\d.]+h160v/);
  });

  it('draw a diagram, and a chart that loads nothing and links nowhere', async (context) => {
    const { page, show, picture, requests } = await viewer(context);
    await show('text/vnd.mermaid', 'flowchart TD\n  Start --> End');
    assert.match(await picture(), /Start/);
    await show('text/vnd.mermaid', 'flowchart TD\n  A["Label <img src=\'/leak\'>"] --> B@{ img: "/leak", label: "B" }');
    assert.match(await picture(), /Label/);
    await show('text/vnd.mermaid', '```mermaid\r\nflowchart TD\r\n  Fenced --> End\r\n```');
    assert.match(await picture(), /Fenced/);
    await show(CHART, `\`\`\`vega-lite\n${JSON.stringify(BARS)}\n\`\`\`\n`);
    assert.match(await picture(), />BILLING</);
    assert.doesNotMatch(await picture(), /href=/);
    await show(CHART, JSON.stringify({ ...BARS, mark: 'image', encoding: { url: { field: 'url' } } }));
    assert.doesNotMatch(await picture(), /href="[^"]/);
    await show(CHART, JSON.stringify({ ...BARS, data: { values: 'topic,count\nMail,2', format: { type: 'csv' } } }));
    assert.match(await picture(), />MAIL</);
    await show(CHART, JSON.stringify({ layer: [{ ...BARS, data: { url: '/leak' } }] }));
    await page.getByText('cannot load data').waitFor();
    await show(CHART, JSON.stringify({ data: { sequence: { start: 0, stop: 1e9 } }, mark: 'point' }));
    await page.getByText('at most 100,000 rows').waitFor();
    assert.ok(!requests.includes('/leak'));
  });
});
