import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seen } from '../../../test/support/browser.js';
import { agent, configure, htmlOf, KEY, photograph, publish, say, saying, site, visit } from './world.js';

const block = (attributes) =>
  `<!-- wp:agent-ui-elements/chat ${JSON.stringify(attributes).replace(/[<>&]|--/g, (found) => [...found].map((it) => `\\u00${it.charCodeAt(0).toString(16)}`).join(''))} /-->`;
const useTheme = (name) => site.php(`switch_theme('${name}');`);
const attributesOf = (chat) => Object.fromEntries([...chat.attributes].map(({ name, value }) => [name, value]));

export function embedTests() {
  for (const theme of ['twentytwentyone', 'twentytwentythree']) {
    it(`runs a shortcode’s chat with its extras, and loads the bundle only there, in ${theme}`, async () => {
      useTheme(theme);
      configure({});
      assert.doesNotMatch(await htmlOf(publish('No chat here.')), /agent-ui-elements/);
      const twice = await htmlOf(publish(`[agent_chat]\n\n${block({})}`));
      assert.equal(twice.match(/<agent-chat/g).length, 2);
      assert.equal(twice.match(/<script type="module"[^>]*agent-ui-elements\.lazy\.js\?ver=/g).length, 1);

      agent.replies.push(saying('We open at **nine**, so $x^2$ it is.'));
      const page = await visit(
        publish(`[agent_chat Greeting="Ask away" suggestions="Hours? | Prices?" height="420 PX"]`),
      );
      await page.getByRole('heading', { name: 'Ask away' }).waitFor();
      await page.getByRole('button', { name: 'Hours?' }).click();
      await page.locator('agent-chat math').waitFor();
      assert.equal(agent.requests[0].body.messages[0].content, 'Hours?');
      assert.equal((await page.locator('agent-chat').boundingBox()).height, 420);
      await photograph(page, `shortcode-${theme}`);
    });
  }

  it('lets an author set words and looks, and nothing else', async () => {
    configure({});
    const names =
      'src url confirm-src sandbox-src mcp image-hosts allow-html artifact-scripts always-allow credentials protocol model instructions max-tokens persist onclick';
    const unsafe = Object.fromEntries(names.split(' ').map((name) => [name, `${agent.url}/other`]));
    const greeting = `"><img src="x"> [agent_chat] it's\n\nok`;
    const written = Object.entries(unsafe).map(([name, value]) => `${name}="${value}"`);
    const content = [
      block({ ...unsafe, greeting, theme: 'dark" allow-html="', height: '1;position:fixed' }),
      `[agent_chat ${written.join(' ')} greeting='" allow-html="' theme="x" height="1px;position:fixed" style="top:0"]`,
      `<agent-chat src="${agent.url}/other"></agent-chat><agent-launcher src="${agent.url}/other"></agent-launcher>`,
    ];
    const page = await visit(publish(content.join('\n\n')));
    const chats = await Promise.all(
      (await page.locator('agent-chat, agent-launcher').all()).map((chat) => chat.evaluate(attributesOf)),
    );
    const common = { src: agent.url, protocol: 'ag-ui', 'no-attachments': '' };
    assert.deepEqual(
      chats.map(({ style, ...rest }) => [/height:560px;min-height/.test(style) && !/position|top/.test(style), rest]),
      [
        [true, { ...common, greeting }],
        [true, { ...common, greeting: '" allow-html="' }],
      ],
    );
  });

  it('shows visitors nothing until there is an agent, and tells an author why', async () => {
    configure({ url: '', launcher: true });
    const path = publish('[agent_chat]');
    assert.doesNotMatch(await htmlOf(path), /<agent-|agent-ui-elements|administrator has/);
    await (await visit(path, { role: 'author' })).getByText('once an administrator has set').waitFor();
  });

  it('previews the block as an author edits it, and publishes it', async () => {
    configure({ proxy: true, key: KEY, instructions: 'House rules' });
    const page = await visit('/wp-admin/post-new.php', { role: 'author' });
    await page.getByRole('textbox', { name: 'Add title' }).fill('Ask us');
    await page.keyboard.press('Enter');
    await page.keyboard.type('/agent');
    await page.getByRole('option', { name: 'Agent chat' }).click();
    await page.getByText('How can I help?').waitFor();
    await page.getByLabel('Greeting').fill('Questions about an order?');
    await page.getByLabel('Suggestions').fill('Where is my parcel?\nReturn an item');
    await page.locator('agent-chat button', { hasText: 'Return an item' }).waitFor();
    await photograph(page, 'editor');
    const path = await page.evaluate(async () => {
      wp.data.dispatch('core/editor').editPost({ status: 'publish' });
      await wp.data.dispatch('core/editor').savePost();
      return `/?p=${wp.data.select('core/editor').getCurrentPostId()}`;
    });
    assert.doesNotMatch((await page.content()) + (await htmlOf(path)), new RegExp(`${KEY}|House rules|${agent.url}`));
    const published = await visit(path);
    await published.getByRole('button', { name: 'Return an item' }).click();
    await seen(published, 'Hello from the agent');
  });

  it('previews the block inside the site editor’s frame', async () => {
    configure({});
    const page = await visit('/wp-admin/site-editor.php', { role: 'administrator' });
    const canvas = page.frameLocator('[name=editor-canvas]');
    await canvas.getByText('Test site').first().waitFor();
    await page.evaluate(() => {
      const chat = wp.blocks.createBlock('agent-ui-elements/chat', { greeting: 'In a frame' });
      wp.data.dispatch('core/block-editor').insertBlock(chat, 1);
    });
    await canvas.locator('agent-chat h2', { hasText: 'In a frame' }).waitFor();
  });

  it('keeps the launcher’s conversation from page to page, and from the next person', async () => {
    const looks = { heading: 'Shop help', color: '#0f766e', suggestions: 'Where is my parcel?\nReturn an item' };
    configure({ launcher: true, proxy: true, ...looks });
    agent.replies.push(saying('It left our store **yesterday**, and should reach you on Friday.'));
    const page = await visit('/', { role: 'author' });
    await page.getByRole('button', { name: 'Shop help' }).click();
    await say(page, 'Where is my parcel?', '');
    await seen(page, 'on Friday');
    await page.goto(site.url + publish('Another page.'));
    await seen(page, 'on Friday');
    await photograph(page, 'launcher');
    await page.setViewportSize({ width: 360, height: 640 });
    await page.locator('dialog:modal').waitFor();
    await photograph(page, 'launcher-phone');
    await page.context().clearCookies();
    await page.reload();
    await page.getByRole('button', { name: 'Shop help' }).click();
    await page.getByRole('button', { name: 'Return an item' }).waitFor();
  });
}
