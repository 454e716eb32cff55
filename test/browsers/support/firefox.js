// Firefox speaks WebDriver BiDi itself, so it needs no driver program.
import puppeteer from 'puppeteer-core';
import { findProgram } from '../../../scripts/engines.js';

/** Services that call home, beyond those that Puppeteer turns off. */
const QUIET = {
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.provider.mozilla.updateURL': '',
  'browser.topsites.contile.enabled': false,
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'telemetry.fog.test.localhost_port': -1,
};

export async function startFirefox(proxyPort) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('firefox'),
    // A release build ignores `services.settings.server` without this.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    extraPrefsFirefox: {
      ...QUIET,
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': proxyPort,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': proxyPort,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      // With no screen, Firefox would report that there is no mouse either.
      'ui.primaryPointerCapabilities': 6,
      'ui.allPointerCapabilities': 6,
    },
  });
  // In the first tab, the address bar has the focus.
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  // A page with something unsaved asks before it is left.
  page.on('dialog', (dialog) => void (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()));
  return {
    version: (await browser.version()).split('/').at(-1),
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (source) => page.evaluate(source),
    keys: async (steps) => {
      for (const [direction, key] of steps) await page.keyboard[direction](key === 'Space' ? ' ' : key);
    },
    mouse: async (steps) => {
      for (const [action, position = []] of steps) await page.mouse[action](...position);
    },
    setViewport: (size) => page.setViewport(size),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}
