// The page, and the library's files for it.
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';

export const DIST = new URL('../../dist/', import.meta.url);

const STYLES = `
  html { color-scheme: light dark; }
  body { margin: 0; font-family: system-ui, sans-serif; }
  agent-chat { height: 100dvh; }
`;

const HEADERS = {
  'content-security-policy': "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'",
  // The page's address holds the token.
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
};

const escape = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const send = (response, type, body) =>
  response.writeHead(200, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);

export function sendPage(response, { src, cwd }) {
  const page = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(basename(cwd))}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/page.css">
<script type="module" src="/agent-ui-elements.js"></script>
<agent-chat protocol="acp" src="${escape(src)}" cwd="${escape(cwd)}" persist="server"></agent-chat>
</html>`;
  send(response, 'text/html', page);
}

export async function sendFile(response, path) {
  if (path === '/page.css') return send(response, 'text/css', STYLES);
  // No name may begin with a dot or hold an escape, so a path cannot leave the folder.
  const isScript = /^(\/[\w-][\w.-]*)+\.js$/.test(path);
  const script = isScript && (await readFile(new URL(`.${path}`, DIST)).catch(() => undefined));
  return script ? send(response, 'text/javascript', script) : response.writeHead(404).end();
}
