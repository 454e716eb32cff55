import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { sse } from '../support/backend.js';
import { press, say, seen } from '../support/browser.js';
import { aiSdk } from '../support/frames.js';
import { testExample } from './example.js';

describe('the React example', () => {
  const { visit } = testExample('react', {
    packages: ['react', 'ai', '@ai-sdk/react', 'vite', 'typescript'],
    file: 'src/App.tsx',
    mistakes: [
      ['maxTokens={500}', 'maxTokens="many"', /'string' is not assignable to type 'number/],
      ['maxTokens={500}', 'status="idle"', /'status' does not exist/],
      ['detail.status', 'detail.text', /'text' does not exist/],
    ],
  });

  for (const [choice, reply] of [
    ['Approve', 'It is sunny in Lisbon.'],
    ['Deny', 'Then I cannot tell.'],
  ]) {
    it(`shows useChat's messages, and hands it "${choice}"`, async (context) => {
      const page = await visit(context, { search: '?use-chat' });
      await say(page, 'Weather?', null);
      await press(page, choice);
      await seen(page, reply);
      await page.locator('[part~=assistant-message][data-status=completed]').waitFor();
      assert.equal(await page.locator('[part~=message]').count(), 2);
    });
  }

  it("shows useChat's failure, retries, and stops", async (context) => {
    const replies = [
      (response) => response.writeHead(500).end('No capacity.'),
      (response) => response.write(sse({ type: 'start' }, { type: 'text-start', id: '0' }, ...aiSdk.text('So far'))),
    ];
    const api = (_, response) => replies.shift()(response);
    const page = await visit(context, { search: '?use-chat', api, expected: /500/ });
    await say(page, 'Weather?', null);
    await page.getByRole('alert').getByText('No capacity.').waitFor();
    await press(page, 'Retry');
    await seen(page, 'So far');
    await press(page, 'Stop');
    await page.locator('[data-status=interrupted]').getByText('So far').waitFor();
  });
});
