import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { describe, it } from 'node:test';
import { GRAMMARS } from '../../src/features/highlight/grammars.js';
import { press, serveSite, useBrowser } from '../support/browser.js';

const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n\n`;

describe('the extras, under the strict page policy', () => {
  const open = useBrowser();

  async function show(context, text, streaming = false, options = {}) {
    const { url, requests } = await serveSite(context, { body: '<agent-markdown></agent-markdown>' });
    const page = await open(url, options);
    const set = (properties) =>
      page.locator('agent-markdown').evaluate((element, given) => void Object.assign(element, given), properties);
    await set({ text, streaming });
    return { page, set, requests };
  }

  it('are not loaded until they are needed', async (context) => {
    const { page, requests } = await show(
      context,
      `Costs $5.\n\n${fence('text', 'a')}\`\`\`mermaid\nflowchart LR`,
      true,
    );
    await page.getByText('flowchart LR').waitFor();
    await page.waitForLoadState('networkidle');
    assert.deepEqual(requests, ['/', '/agent-ui-elements.js']);
  });

  it('colour code as it streams, keep finished lines, and end as in one piece', async (context) => {
    const text = fence('TS', `const a = 'x';\n/* one\ntwo */\n${'let b = 1;\n'.repeat(40)}run(b);`);
    const { page, set } = await show(context, text.slice(0, 32), true);
    const first = await page.locator('.tok-string').elementHandle();
    for (let end = 39; end < text.length; end += 7) await set({ text: text.slice(0, end) });
    await set({ text, streaming: false });
    await page.locator('.tok-name', { hasText: 'run' }).waitFor();
    assert.deepEqual(await page.locator('.tok-comment').allTextContents(), ['/* one', 'two */']);
    assert.equal(await first.evaluate((node) => node.isConnected), true);

    const whole = await show(context, text);
    await whole.page.locator('.tok-name', { hasText: 'run' }).waitFor();
    assert.equal(await whole.page.locator('pre').innerHTML(), await page.locator('pre').innerHTML());
    const colour = () => page.locator('.tok-string').evaluate((node) => getComputedStyle(node).color);
    const light = await colour();
    await page.locator('agent-markdown').evaluate((element) => element.setAttribute('theme', 'dark'));
    assert.notEqual(await colour(), light);
  });

  it('colour a code artifact, by its language, its name or its media type', async (context) => {
    const page = await open((await serveSite(context, { body: '<artifact-viewer></artifact-viewer>' })).url);
    const hints = [{ language: 'python' }, { title: 'main.py' }, { mediaType: 'text/x-python' }];
    for (const [id, hint] of hints.entries()) {
      const artifact = { id, version: 1, title: 'Main', mediaType: 'text/plain', content: `print('v${id}')`, ...hint };
      await page.locator('artifact-viewer').evaluate((viewer, given) => void (viewer.artifact = given), artifact);
      assert.equal(await page.locator('.tok-string', { hasText: `v${id}` }).textContent(), `'v${id}'`);
    }
    assert.equal(await page.getByRole('button', { name: 'Copy' }).count(), 1);
  });

  it('have a grammar that loads for every listed language', async (context) => {
    const names = Object.keys(GRAMMARS);
    const code = ['# a', '// b', '-- c', '% d', '<e f="1">', '$ g "k"', '+h', 'GET /i', 'if "j" = 2'].join('\n');
    const { page } = await show(context, names.map((name) => fence(name, code)).join(''));
    for (const name of names)
      await page.locator(`.language-${name} [class^=tok-]`).first().waitFor({ timeout: 90_000 });
    assert.equal(await page.locator('.remark').count(), 0);
  });

  it('draw math as MathML, and show a formula that does not parse as its source', async (context) => {
    const { page } = await show(
      context,
      '$a^2$ and \\[\\begin{aligned}x&=\\color{red}{1}\\end{aligned}\\] but $\\frac{$',
    );
    await page.getByText('This formula could not be drawn.').waitFor({ state: 'attached' });
    assert.equal(await page.locator('math:not([display=block]) msup').count(), 1);
    assert.equal(await page.locator('math[display=block] mtable').count(), 1);
    assert.match(await page.locator('.math').last().textContent(), /^\$\\frac\{\$/);
  });

  it('draw a diagram without moving the text, with zoom, source and download', async (context) => {
    const source = 'flowchart TD\n  A[Start] --> B --> C --> D\n  F@{ img: "/leak" }\n  click A "javascript:x"';
    const { page, set, requests } = await show(context, '');
    const top = (element, text) => {
      if (text) Object.assign(element, { text }).performUpdate();
      return element.shadowRoot.querySelector('p').offsetTop;
    };
    const before = await page.locator('agent-markdown').evaluate(top, `${fence('mermaid', source)}Below`);
    const image = page.getByRole('img', { name: 'Diagram' });
    const { height } = await image.boundingBox();
    assert.equal(await page.locator('agent-markdown').evaluate(top), before);
    assert.equal(await image.evaluate((node) => node.decode().then(() => true)), true);

    await press(page, 'Zoom in');
    assert.equal(Math.round((10 * (await image.boundingBox()).height) / height), 15);
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
    assert.match(await readFile(await download.path(), 'utf8'), /^<svg[^]*Start/);
    await press(page, 'Source');
    await page.getByText('flowchart TD').waitFor();
    assert.ok(!requests.includes('/leak'));

    await set({ text: fence('mermaid', 'not a diagram') });
    await page.getByText('This diagram could not be drawn.').waitFor();
    await page.getByText('not a diagram').waitFor();
  });

  it('give a small diagram a small box, and keep its labels readable on a phone', async (context) => {
    const source = 'flowchart LR\n  A[Order] --> B[Payment (card)] --> C[Ship]';
    const { page } = await show(context, fence('mermaid', source), false, { viewport: { width: 360, height: 640 } });
    const image = page.getByRole('img', { name: 'Diagram' });
    const { width, height } = await image.boundingBox();
    assert.ok(width / Number(await image.getAttribute('width')) > 0.85);
    assert.ok((await page.locator('.has-diagram').boundingBox()).height < height + 100);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });

  it('keep the labels of a tall diagram readable on a wide screen, and follow the theme', async (context) => {
    const { page } = await show(context, fence('mermaid', 'flowchart TD\n  A --> B --> C --> D --> E --> F --> G'));
    const image = page.getByRole('img', { name: 'Diagram' });
    assert.ok((await image.boundingBox()).height / Number(await image.getAttribute('height')) > 0.85);
    await page.evaluate(() => document.body.style.setProperty('--agent-color-accent', '#0f766e'));
    await page.locator('img[src*="0f766e"]').waitFor();
  });

  it('leave long lists and tables as they are to a screen reader', async (context) => {
    const lines = (make) => Array.from({ length: 300 }, (_, index) => make(index + 1)).join('\n');
    const { page } = await show(context, `${lines((n) => `${n}. item`)}\n\n|a|b|\n|-|-|\n${lines((n) => `|${n}|x|`)}`);
    const { nodes } = await (await page.context().newCDPSession(page)).send('Accessibility.getFullAXTree');
    const withRole = (role) => nodes.filter((node) => !node.ignored && node.role?.value === role);
    const counts = ['list', 'listitem', 'table', 'row', 'columnheader', 'cell'].map((role) => withRole(role).length);
    assert.deepEqual(counts, [1, 300, 1, 301, 2, 600]);
    assert.equal(withRole('ListMarker').at(-1).name.value.trim(), '300.');
  });
});
