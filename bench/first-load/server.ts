import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { TYPES } from '../server.ts';
import type { Subject } from './subjects.ts';

const HEAD =
  '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width,initial-scale=1">' +
  '<link rel="icon" href="data:,"><title>First load</title><body style="margin:0;height:100dvh">';

export interface Host {
  subject: Subject;
  origin: string;
  /** The gzipped size of each file that was asked for. */
  fetched: Map<string, number>;
  close(): void;
}

/** Serves `/chat`, `/launcher` and `/agent` on loopback, and the product's files as a CDN would: gzipped and cacheable. */
export async function host(subject: Subject): Promise<Host> {
  const files = subject.files();
  const gzipped = new Map<string, Buffer>();
  const fetched = new Map<string, number>();
  const server = createServer(({ url = '' }, response) => {
    const file = files.get(url);
    if (file) {
      const body = gzipped.get(url) ?? gzipSync(file, { level: 9 });
      gzipped.set(url, body);
      fetched.set(url, body.length);
      response.setHeader('content-encoding', 'gzip').setHeader('cache-control', 'max-age=3600');
      response.setHeader('content-type', `${TYPES[extname(url)]}; charset=utf-8`).end(body);
    } else if (url === '/agent') {
      const frames = subject.events.map((event) => `data: ${JSON.stringify(event)}\n\n`);
      response.setHeader('content-type', 'text/event-stream').end(frames.join(''));
    } else if (url === '/chat' || url === '/launcher') {
      const body = url === '/chat' ? subject.chat : subject.launcher;
      response.setHeader('content-type', 'text/html; charset=utf-8').end(`${HEAD}${body}`);
    } else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    subject,
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    fetched,
    close: () => server.close().closeAllConnections(),
  };
}
