// A2UI's own examples, and an agent behind AG-UI's middleware for A2UI.
import { readdirSync, readFileSync } from 'node:fs';
import { A2UIMiddleware } from '@ag-ui/a2ui-middleware';
import { AbstractAgent } from '@ag-ui/client';
import { EventEncoder } from '@ag-ui/encoder';
import { from } from 'rxjs';

const BASIC = new URL('node_modules/@a2ui/web_core/src/v0_9/schemas/catalogs/basic/', import.meta.url);
const read = (path) => JSON.parse(readFileSync(new URL(path, BASIC), 'utf8'));

export const catalog = read('catalog.json');
export const examples = readdirSync(new URL('examples', BASIC)).map((file) => ({ file, ...read(`examples/${file}`) }));

/** A request handler. `script` gets the input as the middleware passes it on, and yields the agent's events. */
export function behindMiddleware(script) {
  class Scripted extends AbstractAgent {
    run(input) {
      const ids = { threadId: input.threadId, runId: input.runId };
      return from(
        (async function* () {
          yield { type: 'RUN_STARTED', ...ids };
          yield* script(input);
          yield { type: 'RUN_FINISHED', ...ids };
        })(),
      );
    }
  }
  const encoder = new EventEncoder();
  return (input, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    new A2UIMiddleware({ injectA2UITool: true }).run(input, new Scripted()).subscribe({
      next: (event) => response.write(encoder.encode(event)),
      error: (thrown) => response.destroy(thrown),
      complete: () => response.end(),
    });
  };
}
