import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { sse } from '../support/backend.js';
import { say, serveSite, useBrowser } from '../support/browser.js';
import { aiSdk } from '../support/frames.js';

const artifact = (mediaType, content) => aiSdk.carry('artifact', { id: 'a', title: 'Work', mediaType, content });
const MARKDOWN = '![Chart](/picture)';
const PLACES = {
  'an answer': aiSdk.text(MARKDOWN),
  'a file part': [{ type: 'file', mediaType: 'image/png', url: '/picture' }],
  'a Markdown artifact': artifact('text/markdown', MARKDOWN),
  'an image artifact': artifact('image/png', '/picture'),
  'an SVG artifact': artifact('image/svg+xml', '<svg><image href="/picture" width="9" height="9"/></svg>'),
  'an HTML artifact': artifact('text/html', '<h1>Page</h1><img src="/picture">'),
};

// The page's policy lets its own images through, so only the elements hold these back.
describe('an image that needs a request', () => {
  const open = useBrowser();

  async function show(context, frames, attributes = '', expected = /404/) {
    const { url, requests, nextRequest } = await serveSite(context, {
      body: `<agent-chat src="/api" protocol="ai-sdk" ${attributes}></agent-chat>`,
      api: (_, response) =>
        response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse(...frames, ...aiSdk.finish)),
    });
    const page = await open(url, { expected });
    const asked = () => requests.filter((path) => path.startsWith('/picture'));
    return { page, asked, loaded: () => nextRequest('/picture') };
  }

  for (const [place, frames] of Object.entries(PLACES)) {
    it(`waits for a click in ${place}`, async (context) => {
      const { page, asked, loaded } = await show(context, frames);
      await say(page, 'Hi');
      const load = page.getByRole('button', { name: /^Load image/ });
      await load.hover();
      assert.deepEqual(asked(), []);
      const [request] = await Promise.all([loaded(), load.click()]);
      assert.equal(request.headers.referer, undefined);
    });

    it(`loads unasked in ${place} once image-hosts lists its host`, async (context) => {
      const { page, asked, loaded } = await show(context, frames, 'image-hosts="self"');
      await Promise.all([loaded(), say(page, 'Hi')]);
      assert.deepEqual(asked(), ['/picture']);
    });
  }

  it('has no other way out of an HTML artifact', async (context) => {
    const content = `<link rel="stylesheet" href="/picture-1"><meta http-equiv="refresh" content="0;url=/picture-2">
      <body background="/picture-3"><img srcset="/picture-4"><video poster="/picture-5"></video>
      <input type="image" src="/picture-6"><iframe src="/picture-7"></iframe><a href="/picture-8">Link</a>
      <script>fetch('/picture-9')</script>`;
    const { page, asked } = await show(context, artifact('text/html', content), '', /Content Security Policy/);
    await say(page, 'Hi');
    await page.frameLocator('iframe').frameLocator('iframe').getByText('Link').click();
    await page.frames()[2].waitForLoadState();
    assert.deepEqual([asked(), page.frames()[2].url()], [[], 'about:srcdoc']);
  });
});
