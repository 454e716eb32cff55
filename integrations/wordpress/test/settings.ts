import assert from 'node:assert/strict';
import { it } from 'node:test';
import { agent, configure, KEY, photograph, SETTINGS, site, toPhp, visit } from './world.js';

const stored = () => site.php(`return AgentUiElements\\settings();`);

async function save(page, fields) {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Save Changes' }).click()]);
  return (await page.locator('.settings-error').allInnerTexts()).join('\n');
}

export function settingsTests() {
  it('saves settings as typed, and never shows the key again', async () => {
    const page = await visit(SETTINGS, { role: 'administrator' });
    await page.getByLabel('Send requests through this site').check();
    const words = 'Use <b> &amp; "quotes", 100%20 \\d 你好 😀';
    const instructions = `${words}\n</textarea>`;
    const fields = { 'Agent URL': ` ${agent.url} `, 'API key': ` Bearer ${KEY}`, Color: '0F766E', Heading: words };
    assert.match(await save(page, { ...fields, Instructions: instructions }), /^Settings saved/);
    await save(page, {});
    const now = stored();
    assert.deepEqual(
      [now.url, now.key, now.color, now.heading, now.instructions],
      [agent.url, KEY, '#0F766E', words, instructions],
    );
    await photograph(page, 'settings', true);
    for (const path of [SETTINGS, '/wp-admin/options.php', '/wp-admin/post-new.php'])
      assert.doesNotMatch(await (await page.request.get(site.url + path)).text(), /0123456789abcdef/, path);
  });

  it('names a bad value, keeps the old one, and saves the rest', async () => {
    configure({ proxy: true, key: KEY, color: '#123' });
    const page = await visit(SETTINGS, { role: 'administrator' });
    for (const url of ['javascript:alert(1)', 'file:///agent', '/agent', agent.url.replace('//', '//me:pw@')]) {
      const notices = await save(page, { 'Agent URL': url, Color: 'red;top:0', 'API key': 'a b', Greeting: url });
      assert.match(notices, /“Agent URL” was not changed[^]*“Color” was not[^]*“API key” was not/);
      const now = stored();
      assert.deepEqual([now.url, now.color, now.key, now.greeting], [agent.url, '#123', KEY, url]);
    }
  });

  it('removes the key on request, and does not take it to another server', async () => {
    configure({ proxy: true, key: KEY });
    const page = await visit(SETTINGS, { role: 'administrator' });
    await save(page, { 'Agent URL': `${agent.url}/v2` });
    assert.equal(stored().key, KEY);
    assert.match(await save(page, { 'Agent URL': `${site.url}/agent` }), /key was removed/);
    assert.equal(stored().key, '');
    await save(page, { 'API key': KEY });
    await page.getByLabel('Remove the saved key').check();
    await save(page, {});
    assert.equal(stored().key, '');
  });

  it('takes settings only from an administrator with a nonce', async () => {
    configure({});
    const form = { option_page: 'agent-ui-elements', action: 'update', 'agent_ui_settings[url]': `${agent.url}/new` };
    for (const [role, hasNonce, status] of [
      ['editor', true, 403],
      ['administrator', false, 403],
      ['administrator', true, 302],
    ]) {
      assert.equal(stored().url, agent.url);
      const page = await visit(SETTINGS, { role });
      assert.equal(await page.getByLabel('Agent URL').count(), role === 'editor' ? 0 : 1);
      const { name, value } = (await page.context().cookies()).find((cookie) => /logged_in/.test(cookie.name));
      const nonce = site.php(`$_COOKIE['${name}'] = urldecode(${toPhp(value)});
        wp_set_current_user(get_user_by('login', '${role}')->ID); return wp_create_nonce('agent-ui-elements-options');`);
      const options = { form: { ...form, _wpnonce: hasNonce ? nonce : '' }, maxRedirects: 0 };
      assert.equal((await page.request.post(`${site.url}/wp-admin/options.php`, options)).status(), status, role);
    }
    assert.equal(stored().url, `${agent.url}/new`);
  });

  it('translates the words of the settings page, and escapes translations', () => {
    const html = site.php(`require ABSPATH . 'wp-admin/includes/admin.php';
      add_filter('gettext_agent-ui-elements', fn() => '<译>');
      AgentUiElements\\register_settings(); ob_start(); do_settings_sections('agent-ui-elements'); return ob_get_clean();`);
    const words = html.replace(/<select id="agent-ui-protocol".*?<\/select>/, '').replace(/<[^>]*>/g, ' ');
    assert.deepEqual([...new Set(words.trim().split(/\s+/))], ['&lt;译&gt;']);
    assert.doesNotMatch(html, /<译/);
  });
}
