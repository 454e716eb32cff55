// The pages whose weight has a budget, and a server that shows them with a scripted agent.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from 'playwright-core';

const ANSWER = `## Weather in Lisbon

It is **21 °C** and *sunny*, says [the forecast](https://example.com/lisbon) &mdash; take \`sunscreen\`.

- Morning: clear
- Evening: a light breeze

| Day | High |
| --- | ---: |
| Monday | 22 |

> The week stays dry.`;

const EVENTS = [
  { type: 'RUN_STARTED', threadId: 't', runId: 'r' },
  { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'get_weather' },
  { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{"city":"Lisbon"}' },
  { type: 'TOOL_CALL_END', toolCallId: 'c' },
  { type: 'TOOL_CALL_RESULT', toolCallId: 'c', messageId: 'result', content: '{"celsius":21}' },
  { type: 'TEXT_MESSAGE_START', messageId: 'm', role: 'assistant' },
  { type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta: ANSWER },
  { type: 'TEXT_MESSAGE_END', messageId: 'm' },
  { type: 'RUN_FINISHED', threadId: 't', runId: 'r' },
];

export interface SizePage {
  name: string;
  budget: number;
  body: string;
  /** Uses the page, and ends when what the user came for shows. */
  use(page: Page): Promise<unknown>;
}

const CHAT = '<agent-chat src="/agent"></agent-chat>';

export const PAGES = {
  launcher: {
    name: 'A closed launcher',
    budget: 15_000,
    body: '<agent-launcher src="/agent"></agent-launcher>',
    use: (page) => page.getByRole('button').waitFor(),
  },
  chat: { name: 'An empty chat', budget: 55_000, body: CHAT, use: (page) => page.getByRole('textbox').waitFor() },
  answer: {
    name: 'A Markdown answer with a tool call',
    budget: 110_000,
    body: CHAT,
    async use(page) {
      await page.getByRole('textbox').fill('How is the weather?');
      await page.keyboard.press('Enter');
      await page.getByRole('button', { name: 'Get weather' }).waitFor();
      await page.getByRole('cell', { name: 'Monday' }).waitFor();
      await page.waitForFunction("document.querySelector('agent-chat').status === 'idle'");
    },
  },
  markdown: {
    name: 'agent-markdown alone',
    budget: 55_000,
    body: `<agent-markdown text="${ANSWER.replaceAll('&', '&amp;')}"></agent-markdown>`,
    use: (page) => page.getByRole('cell', { name: 'Monday' }).waitFor(),
  },
} satisfies Record<string, SizePage>;

export const gzipped = (path: string): number => gzipSync(readFileSync(path), { level: 9 }).length;

/** The scripts in a folder that a page fetches, each with its gzipped size, until nothing more is asked for. */
export async function scriptsFetched(
  browser: Browser,
  { body, use }: SizePage,
  { folder, script, lang = 'en' }: { folder: string; script: string; lang?: string },
): Promise<Map<string, number>> {
  const fetched = new Map<string, number>();
  const server = createServer(({ url = '' }, response) => {
    if (url === '/agent') {
      const frames = EVENTS.map((event) => `data: ${JSON.stringify(event)}\n\n`);
      response.setHeader('content-type', 'text/event-stream').end(frames.join(''));
    } else if (url.endsWith('.js')) {
      fetched.set(url, gzipped(join(folder, url)));
      response.setHeader('content-type', 'text/javascript').end(readFileSync(join(folder, url)));
    } else {
      const head = `<!doctype html><html lang="${lang}"><script type="module" src="/${script}"></script>`;
      response.setHeader('content-type', 'text/html; charset=utf-8').end(head + body);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const page = await browser.newPage();
  try {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await use(page);
    // What is fetched ahead counts too, so this waits for a whole second with no request.
    for (let count = -1; count < fetched.size; await page.waitForTimeout(1000)) count = fetched.size;
    return fetched;
  } finally {
    await page.close();
    server.close().closeAllConnections();
  }
}
