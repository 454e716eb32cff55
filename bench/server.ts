import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import type { Site } from './site.ts';

export const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Serves a site on a free loopback port. */
export async function serve(site: Site): Promise<{ url: string; close(): void }> {
  const server = createServer((request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    const body = site.get(path);
    response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`,
    close: () => server.close().closeAllConnections(),
  };
}
