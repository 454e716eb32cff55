// Opens what "Copy code" gives as a page of its own, beside the built files and a small agent.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import type { Browser, Page, WebSocketRoute } from 'playwright-core';
import { openPage, TIMEOUT_MS, wordsIn } from './page-rest.js';

export interface Snippet {
  code: string;
  /** The story's words, where the page has to show the same. */
  words?: string;
}

export interface BlankPage {
  page: Page;
  /** Throws if the snippet does not work. */
  paste(snippet: Snippet): Promise<void>;
  close(): void;
}

const TYPES: Record<string, string> = { '.js': 'text/javascript', '.css': 'text/css', '.html': 'text/html' };
const WIDTHS = [360, 1200];

function answerOverAgUi(response: ServerResponse, delta: string): void {
  const run = { threadId: 'thread', runId: delta };
  const frames = [
    { type: 'RUN_STARTED', ...run },
    { type: 'TEXT_MESSAGE_CONTENT', messageId: delta, delta },
    { type: 'RUN_FINISHED', ...run },
  ];
  response.setHeader('content-type', 'text/event-stream');
  response.end(frames.map((frame) => `data: ${JSON.stringify(frame)}\n\n`).join(''));
}

function answerOverAcp(socket: WebSocketRoute, text: string): void {
  const send = (message: object): void => socket.send(JSON.stringify({ jsonrpc: '2.0', ...message }));
  socket.onMessage((message) => {
    const { id, method } = JSON.parse(String(message)) as { id: number; method: string };
    const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } };
    if (method === 'session/prompt') send({ method: 'session/update', params: { sessionId: 'session', update } });
    send({ id, result: { protocolVersion: 1, sessionId: 'session', stopReason: 'end_turn' } });
  });
}

/** In the page: what is wrong with its look. A page that is laid out to fill the window must not be higher. */
function flawsOfLook(): string[] {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const fills = /(?<!min-block-size): 100dvh/.test(document.head.innerHTML);
  const hasTimes = [...document.body.querySelectorAll('*')].some(
    (element) =>
      element.checkVisibility() && getComputedStyle(element).fontFamily.includes('Times') && element.textContent.trim(),
  );
  return [
    ...(scrollWidth > innerWidth || (fills && scrollHeight > innerHeight) ? [`It overflows ${innerWidth} px.`] : []),
    ...(hasTimes ? ['It has no font.'] : []),
  ];
}

function differenceOf(shown: string, wanted: string): string {
  const start = Math.max(0, [...wanted].findIndex((_, index) => shown[index] !== wanted[index]) - 20);
  return `It shows "${shown.slice(start, start + 120)}", and its story "${wanted.slice(start, start + 120)}".`;
}

export async function openBlankPage(browser: Browser, folder: string): Promise<BlankPage> {
  let [pasted, count] = ['', 0];
  // Pages with `persist` show earlier answers too, so each has its own.
  const answer = (): string => `Answer for page ${count}.`;
  const server = createServer(({ url = '', method }, response) => {
    const { pathname } = new URL(url, 'http://127.0.0.1');
    if (method === 'POST' && pathname === '/api/chat') return answerOverAgUi(response, answer());
    // With no charset, as a plain file server sends it.
    if (pathname === '/') return void response.setHeader('content-type', 'text/html').end(pasted);
    if (pathname === '/favicon.ico') return void response.end();
    const headers = { 'content-type': TYPES[extname(pathname)] ?? 'text/plain', 'cache-control': 'max-age=3600' };
    readFile(join(folder, pathname)).then(
      (file) => response.writeHead(200, headers).end(file),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { page, rest } = await openPage(browser);
  await page.routeWebSocket(/./, (socket) => answerOverAcp(socket, answer()));
  const words = (): Promise<string> => page.locator('body').evaluate(wordsIn);

  async function expectWords(wanted: string): Promise<void> {
    const deadline = Date.now() + TIMEOUT_MS / 4;
    for (let shown = await words(); shown !== wanted; shown = await words()) {
      if (Date.now() > deadline) throw new Error(differenceOf(shown, wanted));
      await rest();
    }
  }

  async function talk(code: string): Promise<void> {
    const isClosed = await page.locator('agent-launcher:not([open])').count();
    if (isClosed) await page.locator('agent-launcher').getByRole('button').first().click();
    await page.locator('agent-composer textarea').fill('Hello');
    const hasThread = /<agent-(chat|launcher|stream)/.test(code);
    const answered = hasThread
      ? page.locator('[part~=message]').getByText(answer()).waitFor()
      : page.waitForResponse('**/api/chat');
    await Promise.all([answered, page.keyboard.press('Enter')]);
  }

  async function paste({ code, words: wanted }: Snippet): Promise<void> {
    [pasted, count] = [code, count + 1];
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await page.waitForFunction(() => !document.querySelector(':not(:defined)'));
    if (wanted !== undefined) await expectWords(wanted);
    const canTalk = /<agent-\w+[^>]*\ssrc=/.test(code) && /<agent-(chat|launcher|composer)/.test(code);
    if (canTalk) await talk(code);
    await rest();
    if (wanted === undefined && !canTalk && !(await words())) throw new Error('It shows nothing.');
    // A recipe is a finished page, with a title, and has a layout for phones.
    for (const width of code.includes('<title>') ? WIDTHS : [undefined]) {
      if (width) await page.setViewportSize({ width, height: 800 }).then(rest);
      const flaws = await page.evaluate(flawsOfLook);
      if (flaws.length) throw new Error(flaws.join(' '));
    }
  }

  return { page, paste, close: () => server.close().closeAllConnections() };
}
