import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import axe from 'axe-core';
import { behindMiddleware, catalog, examples } from '../sdks/a2ui-peers.js';
import { press, say, seen, serveSite, statusIs, useBrowser } from '../support/browser.js';

describe('A2UI in the built files', () => {
  const open = useBrowser();

  it('draws all the basic examples, with no axe violation and nothing wider than a phone', async (context) => {
    const { url } = await serveSite(context, {
      body: '<main><h1>Examples</h1><agent-session src="/api"></agent-session></main>',
    });
    const page = await open(url, { viewport: { width: 360, height: 800 } });
    const names = catalog.components.Icon.allOf[2].properties.name.oneOf[0].enum;
    const icons = [
      { id: 'root', component: 'Column', children: names },
      ...names.map((id) => ({ id, component: 'Icon', name: id })),
    ];
    const all = [...examples, { file: 'icons', messages: [{ updateComponents: { components: icons } }] }];
    await page.evaluate((all) => {
      for (const { file, messages: data } of all) {
        const messages = [
          { id: 'a', role: 'assistant', status: 'completed', parts: [{ type: 'data', name: 'a2ui', data }] },
        ];
        document
          .querySelector('agent-session')
          .append(Object.assign(document.createElement('agent-stream'), { id: file, messages }));
      }
    }, all);
    assert.equal(examples.length, 44);
    await page.locator('.a2ui').nth(44).waitFor();
    // One example shows off components of its host's own.
    assert.deepEqual(
      [...new Set(await page.locator('.a2ui-notice').allTextContents())],
      ['CustomGrid', 'CustomSlider'].map((name) => `“${name}” cannot be shown here.`),
    );
    assert.equal(await page.locator('#icons .a2ui-icon > svg').count(), names.length);
    assert.equal(await page.locator('.a2ui .icon-ring, .a2ui-error, .a2ui [src]').count(), 0);
    // Axe leaves the colours of a disabled button unchecked.
    assert.equal(await page.locator('.a2ui [aria-disabled=true]').count(), 0);
    const wide = await page
      .locator('.a2ui')
      .evaluateAll((surfaces) =>
        surfaces.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.getRootNode().host.id),
      );
    assert.deepEqual(wide, []);
    const starts = await page
      .locator('[id*=financial] .a2ui-row:has(> [data-weighted])')
      .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.offsetLeft).join()));
    assert.deepEqual(starts, Array(4).fill(starts[0]));
    await page.evaluate(axe.source);
    for (const scheme of ['light', 'dark']) {
      const violations = await page.evaluate(async (scheme) => {
        Object.assign(document.documentElement.style, { colorScheme: scheme, background: 'Canvas' });
        const include = [{ fromShadowDom: ['agent-stream', '.a2ui'] }];
        const options = {
          preload: false,
          resultTypes: ['violations'],
          runOnly: scheme === 'dark' ? 'color-contrast' : undefined,
        };
        await Promise.all(
          [...document.querySelectorAll('agent-stream')].flatMap(({ shadowRoot }) =>
            shadowRoot.getAnimations().map(({ finished }) => finished),
          ),
        );
        const { violations, passes } = await axe.run({ include }, options);
        return passes.length
          ? violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} ${target}`))
          : ['nothing was checked'];
      }, scheme);
      assert.deepEqual(violations, []);
    }
  });

  for (const entry of ['agent-ui-elements.js', 'agent-ui-elements.lazy.js']) {
    it(`makes a round trip through AG-UI's middleware, across a reload, with ${entry}`, async (context) => {
      const components = [
        { id: 'root', component: 'Column', children: ['name', 'dishes'] },
        { id: 'name', component: 'TextField', label: 'Your name', text: { path: '/name' }, weight: 1 },
        { id: 'dishes', component: 'List', children: { componentId: 'order', path: '/items' } },
        {
          id: 'order',
          component: 'Button',
          child: 'dish',
          action: { event: { name: 'order', context: { dish: { path: 'dish' }, name: { path: '/name' } } } },
        },
        { id: 'dish', component: 'Text', text: { path: 'dish' } },
      ];
      const input = JSON.stringify({
        surfaceId: 'menu',
        components,
        data: { items: [{ dish: 'Soup' }, { dish: '饺子' }], name: '' },
      });
      const pause = input.indexOf('{"dish":"饺子"');
      let resume;
      const resumed = new Promise((resolve) => (resume = resolve));
      const heard = [];
      const api = behindMiddleware(async function* ({ messages }) {
        const last = messages.at(-1);
        heard.push(last.content);
        if (last.role === 'tool') return yield { type: 'TEXT_MESSAGE_CHUNK', messageId: 'thanks', delta: 'Ordered.' };
        const call = { toolCallId: 'call' };
        yield { type: 'TOOL_CALL_START', ...call, toolCallName: 'render_a2ui' };
        yield { type: 'TOOL_CALL_ARGS', ...call, delta: input.slice(0, pause) };
        await resumed;
        yield { type: 'TOOL_CALL_ARGS', ...call, delta: input.slice(pause) };
        yield { type: 'TOOL_CALL_END', ...call };
      });
      const body = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script type="module" src="${entry}"></script><agent-chat src="/api" persist></agent-chat>`;
      const routes = { '/chat': (_, response) => response.setHeader('content-type', 'text/html').end(body) };
      const { url } = await serveSite(context, { body: '', api, routes });
      const page = await open(`${url}chat`);
      await say(page, 'The menu, please', 'streaming');
      await page.getByRole('button', { name: 'Soup', exact: true }).waitFor();
      await page.getByLabel('Your name').pressSequentially('An');
      resume();
      await page.getByRole('button', { name: '饺子', exact: true }).waitFor();
      await statusIs(page, 'idle');
      await page.keyboard.type('n');
      assert.equal(await page.locator('tool-call-card').evaluate((card) => card.checkVisibility()), false);

      await page.reload();
      assert.equal(await page.getByLabel('Your name').inputValue(), 'Ann');
      await press(page, '饺子');
      await seen(page, 'Ordered.');
      assert.deepEqual(heard, [
        'The menu, please',
        'User performed action "order" on surface "menu" (component: order). Context: {"dish":"饺子","name":"Ann"}',
      ]);
    });
  }
});
