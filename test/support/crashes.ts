// Finds everything that a crash can leave of a run, after any number of crashes, and goes on from each.
import { setImmediate, setTimeout } from 'node:timers/promises';
import '../../src/entries/eager/session.js';
import { Session } from '../../src/session/session.js';
import { openReply, sse } from './backend.js';

/** Among a reply's frames: it stays open here until the next request. */
export const PAUSE = 'pause';

/** Without what differs between two runs that went the same way: times and made-up ids. */
export const outline = (value) =>
  JSON.parse(
    JSON.stringify(value, (name, field) => (name.endsWith('At') || /^[\da-f-]{36}$/.test(field) ? undefined : field)),
  );

/**
 * Gives a frame per `step`, with ids. Only the reply to the latest request can be had again, and only by the page
 * that was waiting for it, as with a server that forgets a reply once it has been read.
 */
function createServer({ replies, resumes }, world, change) {
  const server = { isSending: false };
  let [frames, open, stop] = [[], undefined, 0];
  const serve = (after = -1) => {
    const all = replies[world.posts - 1].map((frame, id) => (frame === PAUSE ? frame : `id: ${id}\n${sse(frame)}`));
    [frames, open, stop] = [all.slice(after + 1), openReply(), 0];
    server.isSending = true;
    return open.response;
  };
  server.fetch = async (url, { method, headers }) => {
    if (url.endsWith('/confirm')) {
      change({ confirms: world.confirms + 1 });
      server.isSending = Boolean(open);
      return new Response(null, { status: 204 });
    }
    if (method === 'POST') {
      change({ posts: world.posts + 1, isOwed: true });
      return serve();
    }
    const after = Number(new Headers(headers).get('last-event-id') ?? -1);
    return resumes && world.isOwed ? serve(after) : new Response(null, { status: 204 });
  };
  server.step = () => {
    if (frames[0] === PAUSE && stop === world.confirms) return void (server.isSending = false);
    const frame = frames.shift();
    if (frame === PAUSE) stop++;
    else if (frame) open.writeRaw(frame);
    else [server.isSending, open] = [false, void open.close()];
  };
  return server;
}

/**
 * One page, from what a crash left until nothing more happens. It is written in every task. Its user approves
 * everything, and retries what the agent failed at.
 */
async function visit(script, start, leave) {
  const world = { ...start };
  const change = (fields) => leave({ ...Object.assign(world, fields) });
  const server = createServer(script, world, change);
  const placeOf = (disk) => `${disk?.head.live?.bookmark?.messages} ${disk?.head.live?.bookmark?.parts}`;
  const storage = {
    list: async () => (world.disk ? [world.disk.head] : []),
    load: async () => world.disk && structuredClone({ ...world.disk, start: 0 }),
    async save({ head, messages: changed, branches = world.disk?.branches }) {
      const messages = [...(world.disk?.messages ?? [])];
      for (const { index, message } of changed) messages[index] = message;
      const disk = { head, branches, messages: messages.slice(0, head.length) };
      const isSameReply = placeOf(disk) === placeOf(world.disk);
      change({ disk, isOwed: isSameReply ? world.isOwed : server.isSending });
    },
  };
  const tools = [{ name: 'locate', execute: () => (change({ toolRuns: world.toolRuns + 1 }), 'here') }];
  const { protocol } = script;
  const host = { src: 'http://agent.test/chat', persistKey: 'crashes', protocol, fetch: server.fetch, storage, tools };
  const owner = new Session(host);
  const { threads } = owner;
  const client = owner.client.loaded;
  threads.configure();
  await threads.opening;
  if (!start.disk) void client.send('Go');

  for (let quietTasks = 0; quietTasks < 6;) {
    // Timers run in order, so the client's own zero delays have passed after a few of these.
    await (quietTasks ? setTimeout() : setImmediate());
    await threads.save();
    const { waiting, status, turn } = client.store.getSnapshot();
    const isAtRest = ++quietTasks > 3;
    if (server.isSending) server.step();
    else if (isAtRest && status === 'waiting_confirmation') void client.respond(waiting[0].id, { approved: true });
    else if (isAtRest && turn.at(-1)?.error?.code === 'agent' && world.posts < script.replies.length)
      void client.retry();
    else continue;
    quietTasks = 0;
  }
  const { messages, branches, state } = client.store.getTranscript();
  const end = { ...world, status: client.store.status, transcript: outline({ messages, branches, state }) };
  leave = () => undefined;
  owner.close();
  return end;
}

/** `whole` is how the run ends without a crash. Each of `crashes` has what was `left`, and how that came to an `end`. */
export async function crashEverywhere(script) {
  const found = new Map();
  const leave = (world) => world.disk && found.set(JSON.stringify(outline(world)), world);
  const whole = await visit(script, { posts: 0, confirms: 0, toolRuns: 0 }, leave);
  const crashes = [];
  for (const left of found.values()) {
    crashes.push({ left, end: await visit(script, left, leave) });
    if (found.size > 200) throw new Error('Each crash leaves something new, so something adds up.');
  }
  return { whole, crashes };
}
