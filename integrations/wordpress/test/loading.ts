// What a page fetches of the plugin, and what it shows meanwhile. Any file of ours that is missing fails a test.
import assert from 'node:assert/strict';
import { renameSync, writeFileSync } from 'node:fs';
import { it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { PAGES } from '../../../scripts/size-pages.js';
import { seen } from '../../../test/support/browser.js';
import { agent, configure, htmlOf, newPage, pageErrors, publish, say, saying, site, visit } from './world.js';

const ASSETS = '/wp-content/plugins/agent-ui-elements/assets';
const BLOCK = '<!-- wp:agent-ui-elements/chat {"height":400} /-->';
const IN_A_ROW = `<!-- wp:group {"layout":{"type":"flex","flexWrap":"nowrap"}} --><div class="wp-block-group">${BLOCK}<p>Beside it.</p></div><!-- /wp:group -->`;
const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;
const CHART = { mark: 'bar', data: { values: [{ a: 1 }] }, encoding: { x: { field: 'a', type: 'quantitative' } } };
const ANSWER = [
  '| Day | Hours |\n| --- | --- |\n| Monday | $x^2$ |',
  fence('js', 'const opens = 9;'),
  fence('mermaid', 'flowchart LR\n  Order --> Parcel'),
  fence('mermaid', 'mindmap\n  Shop\n    Returns'),
  'That is **all**.',
].join('\n\n');

const LANGUAGES = [
  { locale: '', chat: 'Chat' },
  { locale: 'zh_CN', chat: '在线咨询' },
];

/** The option's own check would refuse a language that has no pack installed. */
const useLocale = (locale) =>
  site.php(
    `$wpdb->replace($wpdb->options, ['option_name' => 'WPLANG', 'option_value' => '${locale}', 'autoload' => 'yes']);`,
  );

async function answerIsDrawn(page) {
  await seen(page, 'That is all.');
  await page.getByRole('cell', { name: 'Monday' }).waitFor();
  await page.locator('agent-launcher math').waitFor();
  await page.locator('agent-launcher pre span', { hasText: /^const$/ }).waitFor();
  await page.locator('agent-launcher .drawn img').nth(1).waitFor();
}

/** Holds back the requests that match, and gives the way to let them go on. */
async function hold(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

const nextFrames = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

export function loadingTests() {
  for (const { locale, chat } of LANGUAGES) {
    it(`keeps a closed launcher in its budget, and has every file for a conversation, in ${locale || 'English'}`, async (context) => {
      context.after(() => useLocale(''));
      useLocale(locale);
      configure({ launcher: true, proxy: true });
      const page = await newPage();
      const bodies = [];
      page.on('response', (response) => response.url().includes(ASSETS) && bodies.push(response.body()));
      await page.goto(site.url, { waitUntil: 'networkidle' });
      const button = page.getByRole('button', { name: chat, exact: true });
      await button.waitFor();
      page.removeAllListeners('response');
      const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body, { level: 9 }).length);
      context.diagnostic(`A closed launcher: ${sizes.join(' + ')} bytes gzipped`);
      assert.equal(sizes.length, 1);
      assert.ok(sizes[0] <= PAGES.launcher.budget);

      agent.replies.push(saying(ANSWER));
      await button.click();
      await page.getByRole('textbox', { name: locale ? '消息' : 'Message' }).fill('When are you open?');
      await page.keyboard.press('Enter');
      await answerIsDrawn(page);
      await page.waitForFunction(() => document.querySelector('agent-launcher').status === 'idle');
      await page.reload();
      await answerIsDrawn(page);
    });
  }

  for (const theme of ['twentytwentyone', 'twentytwentythree']) {
    it(`moves nothing while a block’s code loads, in ${theme}`, async () => {
      site.php(`switch_theme('${theme}');`);
      configure({});
      const page = await newPage({ viewport: { width: 1280, height: 2000 } });
      const [releaseEntry, releaseRest] = [await hold(page, /lazy\.js/), await hold(page, /\/extras\//)];
      await page.goto(site.url + publish(`${BLOCK}\n\n${IN_A_ROW}\n\n<p>Below it.</p>`), { waitUntil: 'commit' });
      await page.waitForFunction(() => document.readyState === 'interactive');
      const boxes = async () => {
        await page.evaluate(() => document.fonts.forEach((font) => font.load()));
        await page.waitForFunction(() => [...document.fonts].every(({ status }) => status !== 'loading'));
        await nextFrames(page);
        const elements = await page.locator('agent-chat, p:text("Beside it."), p:text("Below it.")').all();
        return Promise.all(elements.map((element) => element.boundingBox()));
      };
      const before = await boxes();
      assert.equal(before.length, 4);
      await page.evaluate(() => {
        window.shifts = [];
        const observer = new PerformanceObserver((list) => shifts.push(...list.getEntries().map(({ value }) => value)));
        observer.observe({ type: 'layout-shift' });
      });

      releaseEntry();
      await page.waitForFunction(() => customElements.get('agent-launcher'));
      assert.deepEqual(await boxes(), before);
      releaseRest();
      await page.getByRole('textbox', { name: 'Message' }).nth(1).waitFor();
      assert.deepEqual(await boxes(), before);
      assert.deepEqual(await page.evaluate(() => shifts), []);
    });
  }

  it('runs a cached page that names the script by its other address', async () => {
    configure({});
    const cached = (await htmlOf(publish('[agent_chat]'))).replace(/\.lazy\.js\?ver=[^'"]+/, '.js?ver=0.0.1');
    assert.doesNotMatch(cached, /lazy\.js/);
    writeFileSync(`${site.root}/cached.html`, cached);
    const page = await visit('/cached.html');
    await say(page, 'Hello');
    await seen(page, 'Hello from the agent');
  });

  it('shares one copy of the library with a theme’s script, whose early settings and calls hold', async () => {
    configure({ launcher: true });
    const page = await visit('/');
    const isOneCopy = await page.evaluate(async (address) => {
      const launcher = document.querySelector('agent-launcher');
      launcher.instructions = 'From the theme';
      await launcher.send('Hello');
      const [own, plugins] = [await import(address), await import(document.getElementById('agent-ui-elements-js').src)];
      return typeof own.register === 'function' && own.register === plugins.register;
    }, `${ASSETS}/agent-ui-elements.js`);
    assert.ok(isOneCopy);
    assert.deepEqual(
      agent.requests[0].body.messages.map(({ content }) => content),
      ['From the theme', 'Hello'],
    );
  });

  it('has the elements and extras that only a theme’s script would use', async () => {
    configure({ launcher: true });
    const page = await visit('/');
    await page.evaluate((content) => {
      const artifact = [{ id: 'a', version: 1, title: 'Sales', mediaType: 'application/vnd.vegalite+json', content }];
      const viewer = Object.assign(document.createElement('artifact-viewer'), { artifact });
      document.body.prepend(viewer, document.createElement('agent-inspector'));
    }, JSON.stringify(CHART));
    await page.locator('artifact-viewer img.figure').waitFor();
    await page.locator('agent-inspector:defined').waitFor({ state: 'attached' });
  });

  it('says so when an update has taken its files away, and recovers when they are there', async () => {
    configure({ launcher: true });
    const extras = `${site.root}${ASSETS}/extras`;
    renameSync(extras, `${extras}-away`);
    let page;
    try {
      page = await visit(publish('[agent_chat]'));
      await page.getByRole('button', { name: 'Chat', exact: true }).click();
      for (const tag of ['agent-chat', 'agent-launcher'])
        await page.locator(tag).getByRole('alert').getByText('could not be loaded').waitFor();
    } finally {
      renameSync(`${extras}-away`, extras);
    }
    for (const tag of ['agent-chat', 'agent-launcher'])
      await page.locator(tag).getByRole('textbox', { name: 'Message' }).waitFor();
    for (const error of pageErrors.splice(0)) assert.match(error, /^404 .*\/extras\//);
  });
}
