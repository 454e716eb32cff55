import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { it } from 'node:test';
import { promisify } from 'node:util';
import { sse } from '../support/backend.js';
import { aiSdk } from '../support/frames.js';
import { samplesIn } from '../support/samples.js';

it("runs the manual's sample for Node against the built package, and exits", async (t) => {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push([request.url, (await json(request)).messages[0].parts]);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(sse(...aiSdk.start, ...aiSdk.text('Hello, '), ...aiSdk.text('世界'), ...aiSdk.finish));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());

  const [sample] = samplesIn('connection.md', 'js', 'From Node');
  const source = sample.replace('localhost:3000', `127.0.0.1:${server.address().port}`);
  assert.notEqual(source, sample);
  // Inside the package its own name resolves through `exports`, and so to dist/.
  const options = { cwd: new URL('../../', import.meta.url), env: {}, timeout: 60_000 };
  const args = ['--input-type=module', '--eval', `${source}console.log('', status);`];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, options);
  assert.deepEqual([stdout, stderr], ['Hello, 世界 completed\n', '']);
  assert.deepEqual(requests, [['/api/chat', [{ type: 'text', text: 'Hello' }]]]);
});
