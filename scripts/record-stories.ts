// Records runs of the demo for the catalogue's replays: `npm run record:stories`.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WORDS } from '../demo/page/words.js';
import { startDemo } from '../demo/server.js';
import { AgentClient, Recorder } from '../src/entries/core.js';

const { report, mail, failure } = WORDS.en.prompts;
const RUNS = [
  { name: 'report', protocol: 'ai-sdk', path: 'ai-sdk', prompt: report },
  { name: 'approval', protocol: 'ag-ui', path: 'ag-ui', prompt: mail },
  { name: 'failure', protocol: 'agent-runtime', path: 'agent-runtime/chat', prompt: failure },
] as const;

const outbox = await mkdtemp(join(tmpdir(), 'outbox-'));
const demo = await startDemo({ port: 0, outbox });
try {
  for (const { name, protocol, path, prompt } of RUNS) {
    const client = new AgentClient({ src: new URL(`api/${path}`, demo.url).href, protocol });
    const recorder = new Recorder(client.store);
    await client.send(prompt);
    const waiting = client.store.getParts('tool').find(({ status }) => status === 'waiting_confirmation');
    if (waiting?.approval) {
      // Long enough to read the card in the replay.
      await new Promise((resolve) => setTimeout(resolve, 2000));
      await client.respond(waiting.approval.id, { approved: true });
    }
    const text = JSON.stringify(recorder.getRecording()).replaceAll(new URL(demo.url).origin, '');
    await writeFile(`stories/recordings/${name}.json`, `${text}\n`);
    client.close();
  }
} finally {
  demo.close();
  await rm(outbox, { recursive: true });
}
