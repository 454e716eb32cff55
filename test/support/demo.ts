import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startDemo } from '../../demo/server.js';

/** The demo's server for one test, and the mails that it has sent. */
export async function demoFor(context, options = {}) {
  const outbox = mkdtempSync(join(tmpdir(), 'outbox-'));
  const demo = await startDemo({ port: 0, outbox, paceMs: 0, ...options });
  context.after(() => (demo.close(), rmSync(outbox, { recursive: true })));
  const mails = () => readdirSync(outbox).map((name) => JSON.parse(readFileSync(join(outbox, name), 'utf8')));
  return { url: demo.url, mails };
}
