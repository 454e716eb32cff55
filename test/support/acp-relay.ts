// Runs examples/acp as a user does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../../examples/acp/main.js', import.meta.url));

/** Resolves when the relay has printed its address, or has exited without one. */
export async function startRelay(args, env = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], { env });
  const exited = once(child, 'close');
  let output = '';
  const printed = new Promise((resolve) => {
    const read = (text) => {
      const [url] = /^http:.*token=.*(?=\n)/m.exec((output += text)) ?? [];
      if (url) resolve(url);
    };
    for (const stream of [child.stdout, child.stderr]) stream.on('data', read);
  });
  const url = await Promise.race([printed, exited.then(() => undefined)]);
  return { url, child, exited, output: () => output, close: () => (child.kill(), exited) };
}
