import { fileURLToPath } from 'node:url';
import { startDemo } from './server.js';

const DEFAULT_PORT = 8787;

const options = { outbox: fileURLToPath(new URL('outbox', import.meta.url)), env: process.env };
const wanted = process.env.PORT;

try {
  const demo = await startDemo({ ...options, port: Number(wanted ?? DEFAULT_PORT) }).catch((thrown: unknown) => {
    if (wanted || (thrown as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw thrown;
    return startDemo({ ...options, port: 0 });
  });
  console.log(
    `\nThe demo is at ${demo.url}\nModel: ${demo.modelName ?? 'scripted (set OPENAI_API_KEY and OPENAI_MODEL for a real one)'}`,
  );
} catch (thrown) {
  console.error(`The demo could not start: ${(thrown as Error).message}`);
  process.exitCode = 1;
}
