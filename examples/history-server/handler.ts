import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import type { IncomingMessage, RequestListener } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { ThreadChange, ThreadPage } from 'agent-ui-elements/core';

const PAGE_SIZE = 50;

const read = (file: string): ThreadPage | undefined =>
  existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as ThreadPage) : undefined;

function load(file: string, before: number): ThreadPage | undefined {
  const thread = read(file);
  if (!thread) return undefined;
  const end = Math.min(before, thread.messages.length);
  const start = Math.max(0, end - PAGE_SIZE);
  return { ...thread, start, messages: thread.messages.slice(start, end) };
}

/** Synchronous, so that no other request comes between the check and the write. A database would use a transaction. */
function save(file: string, { head, base, messages: changed, branches }: ThreadChange): boolean {
  const stored = read(file);
  if (base !== undefined && base !== (stored?.head.revision ?? null)) return false;
  const messages = stored?.messages.slice(0, head.length) ?? [];
  for (const { index, message } of changed) if (index <= messages.length) messages[index] = message;
  writeFileSync(`${file}.tmp`, JSON.stringify({ head, start: 0, messages, branches: branches ?? stored?.branches }));
  renameSync(`${file}.tmp`, file);
  return true;
}

async function answer(request: IncomingMessage, folder: string): Promise<unknown> {
  const query = new URLSearchParams(request.url?.split('?')[1]);
  const id = query.get('id');
  if (id === null) {
    const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
    return files.flatMap((name) => read(join(folder, name))?.head ?? []);
  }
  // The id comes from the page, so it never becomes part of a path.
  const file = join(folder, `${createHash('sha256').update(id).digest('hex')}.json`);
  if (request.method === 'PUT') return save(file, (await json(request)) as ThreadChange);
  if (request.method === 'DELETE') return rmSync(file, { force: true });
  return load(file, Number(query.get('before') ?? Infinity));
}

/** Keeps a file for each conversation. `folderOf` is where you check who is asking, and give them their own folder. */
export function historyHandler(folderOf: (request: IncomingMessage) => string): RequestListener {
  return async (request, response) => {
    try {
      const body = JSON.stringify((await answer(request, folderOf(request))) ?? null);
      response.setHeader('Content-Type', 'application/json').end(body);
    } catch {
      response.writeHead(400).end();
    }
  };
}
