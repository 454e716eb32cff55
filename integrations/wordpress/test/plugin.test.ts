// One site's life, from the upload of the zip to the plugin's deletion.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { after, afterEach, beforeEach, describe, it } from 'node:test';
import { embedTests } from './embeds.js';
import { loadingTests } from './loading.js';
import { proxyTests } from './proxy.js';
import { settingsTests } from './settings.js';
import { closePages, closeWorld, configure, KEY, pageErrors, site, visit } from './world.js';

describe('the WordPress plugin', () => {
  let hasFailedToInstall = false;
  after(closeWorld);
  // Each later test would wait out its time limit.
  beforeEach(() => assert.ok(!hasFailedToInstall, 'The plugin is not installed.'));
  afterEach(async () => {
    await closePages();
    assert.deepEqual(pageErrors.splice(0), []);
  });

  it('installs from its zip', async (context) => {
    context.diagnostic(
      site.php(
        `return 'WordPress ' . get_bloginfo('version') . ', PHP ' . PHP_VERSION . ', ' . $wpdb->get_var('SELECT VERSION()');`,
      ),
    );
    hasFailedToInstall = true;
    const page = await visit('/wp-admin/plugin-install.php?tab=upload', { role: 'administrator' });
    await page.setInputFiles('#pluginzip', 'integrations/wordpress/dist/agent-ui-elements.zip');
    await page.getByRole('button', { name: 'Install Now' }).click();
    await page.getByRole('link', { name: 'Activate Plugin' }).click();
    await page.locator('[data-plugin^=agent-ui-elements]').getByRole('link', { name: 'Settings' }).waitFor();
    hasFailedToInstall = false;
  });

  settingsTests();
  embedTests();
  loadingTests();
  proxyTests();

  it('leaves nothing behind when it is deleted', async () => {
    configure({ key: KEY });
    site.php(`AgentUiElements\\spend('someone', 1, 60); set_transient(AgentUiElements\\LAST_FAILURE, 'HTTP 500', 60);`);
    const page = await visit('/wp-admin/plugins.php', { role: 'administrator' });
    page.on('dialog', (dialog) => dialog.accept());
    await page.getByRole('link', { name: 'Deactivate Agent UI Elements' }).click();
    const deleteLink = page.getByRole('link', { name: 'Delete Agent UI Elements' });
    await deleteLink.waitFor();
    // The link needs the page's scripts.
    await page.waitForLoadState();
    await deleteLink.click();
    await page.locator('.plugin-deleted-tr').waitFor();
    const left = `return $wpdb->get_col("SELECT option_name FROM $wpdb->options WHERE option_name LIKE '%agent_ui%'");`;
    assert.deepEqual(site.php(left), []);
    assert.equal(existsSync(`${site.root}/wp-content/plugins/agent-ui-elements`), false);
  });

  it('has raised no PHP notice', () => {
    assert.deepEqual(
      site.log().match(/.*(agent-ui-elements|AgentUiElements|Fatal|incorrectly|database error).*/g),
      null,
    );
  });
});
