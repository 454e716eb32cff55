// One script tag and one <agent-chat> in Chromium, in front of a real backend.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, afterEach, before } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { say, serveSite } from '../support/browser.js';
import { MAILS } from '../support/mails.js';
import { startModel } from './model.js';

export const mailing = (...mails) => mails.map((input) => ({ name: 'send_mail', input }));

/** Waits until `read` gives this value, and fails with the difference if it never does. */
export async function becomes(read, expected) {
  const deadline = Date.now() + 30_000;
  while (!isDeepStrictEqual(await read(), expected) && Date.now() < deadline) await delay(50);
  assert.deepEqual(await read(), expected);
}

/** The frames of a reply, less the copies of the framework's own events, which are large and name this machine. */
function framesIn(text) {
  const frames = Array.from(text.matchAll(/^data: (\{.*)$/gm), ([, data]) => JSON.parse(data));
  return frames
    .filter(({ type }) => !/^(RAW|STATE_SNAPSHOT|STEP_\w+)$/.test(type))
    .map(({ rawEvent, ...frame }) => (frame.name === 'on_interrupt' ? { ...frame, rawEvent } : frame));
}

/** Passes the page's requests on unchanged, and keeps each with its reply. Of a reply in `stalls`, only the start gets through. */
function relayTo(url, exchanges, stalls) {
  return async (request, response) => {
    const exchange = { request, text: '', isOver: false };
    const isStalled = stalls.delete(exchanges.length);
    exchanges.push(exchange);
    const stop = new AbortController();
    response.on('close', () => stop.abort());
    try {
      const headers = { 'content-type': 'application/json' };
      const reply = await fetch(url, { method: 'POST', headers, body: JSON.stringify(request), signal: stop.signal });
      response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') });
      for await (const text of reply.body.pipeThrough(new TextDecoderStream())) {
        if (!isStalled) response.write(text);
        else if (!exchange.text) response.write(/^data: \{"type":"(start|RUN_STARTED)".*\n\n/.exec(text)?.[0] ?? '\n');
        exchange.text += text;
      }
      exchange.isOver = true;
      if (!isStalled) response.end();
    } catch {
      response.destroy();
    }
  };
}

/**
 * Starts a backend for the tests of one `describe`, and gives the way to open a chat with it.
 * `start` takes the environment that leads to the model, and gives its servers, the one for the page first.
 */
export function useBackend(open, { protocol, path = '/api/chat', script = {}, start }) {
  let model;
  let servers = [];
  before(async () => {
    model = await startModel({ 'Send the report': mailing(...MAILS), 'Send one': mailing(MAILS[0]), ...script });
    servers = await start({ OPENAI_BASE_URL: `${model.origin}/v1` });
  });
  after(() => Promise.all([model, ...servers].map((server) => server.close())));
  afterEach(() => assert.deepEqual(model.faults.splice(0), []));
  const allSent = () =>
    servers.flatMap(({ output }) =>
      Array.from(output().matchAll(/^Mail to (.*?): (.*)$/gm), ([, to, subject]) => ({ to, subject })),
    );

  return async (t) => {
    const [exchanges, stalls, sentBefore] = [[], new Set(), allSent().length];
    const body = `<agent-chat persist src="${path}" protocol="${protocol}"></agent-chat>`;
    const site = await serveSite(t, { body, api: relayTo(servers[0].origin + path, exchanges, stalls) });
    // The AI SDK's protocol asks after a reload whether a reply is still running, and these servers have no such route.
    const page = await open(site.url, { expected: /status of 404/ });
    const cards = page.locator('tool-call-card');
    const button = (card, name) => card.getByRole('button', { name, exact: true });
    return {
      page,
      button,
      /** Lets the server finish the reply that `act` leads to, while the page gets only its beginning. */
      async stall(act) {
        const index = exchanges.length;
        stalls.add(index);
        await act();
        await becomes(() => exchanges[index]?.isOver, true);
      },
      say: (text, status = 'idle') => say(page, text, status),
      /** The first card that asks about this mail. */
      asking: ({ to }) =>
        cards
          .filter({ hasText: to })
          .filter({ has: button(page, 'Approve'), hasNot: page.locator('tool-call-card') })
          .first(),
      statesAre: (...expected) =>
        becomes(
          async () => (await cards.locator('.state').allTextContents()).map((text) => text.split(' · ')[0]),
          expected,
        ),
      /** What the server has run, by recipient. */
      sent: () =>
        allSent()
          .slice(sentBefore)
          .sort((a, b) => a.to.localeCompare(b.to)),
      /** The messages of the model's latest request. */
      heard: () => model.heard.at(-1),
      /** With `RECORD=1`, keeps the replies for test/protocols/frameworks.test.ts. */
      record(name) {
        if (!process.env.RECORD) return;
        const lines = exchanges.flatMap(({ request, text }) => [
          { request: { ...request, state: undefined } },
          ...framesIn(text),
        ]);
        const file = new URL(`../fixtures/backends/${name}.jsonl`, import.meta.url);
        writeFileSync(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
      },
    };
  };
}
