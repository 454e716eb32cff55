// A scripted `fetch`, for Node and the browser alike.
const encoder = new TextEncoder();

/** Frames as events. One that is `{ line }` is a line of AI SDK 4, which is not SSE. */
export const sse = (...frames) =>
  frames
    .map((frame) =>
      frame?.line ? `${frame.line}\n` : `data: ${typeof frame === 'string' ? frame : JSON.stringify(frame)}\n\n`,
    )
    .join('');

export function streamOf(chunks, init = {}) {
  const queue = [...chunks].reverse();
  const body = new ReadableStream({
    pull(controller) {
      const chunk = queue.pop();
      if (chunk === undefined) controller.close();
      else controller.enqueue(typeof chunk === 'string' ? encoder.encode(chunk) : chunk);
    },
  });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' }, ...init });
}

export const reply = (...frames) => streamOf([sse(...frames)]);

/** A reply that the test writes bit by bit. Like a careless wrapper of `fetch`, it ignores the signal. */
export function openReply(...first) {
  let controller;
  const live = {
    isCanceled: false,
    response: new Response(
      new ReadableStream({ start: (given) => (controller = given), cancel: () => void (live.isCanceled = true) }),
      { headers: { 'content-type': 'text/event-stream' } },
    ),
    writeRaw: (text) => live.isCanceled || controller.enqueue(encoder.encode(text)),
    write: (...frames) => live.writeRaw(sse(...frames)),
    close: () => live.isCanceled || controller.close(),
    break: () => controller.error(new TypeError('terminated')),
  };
  if (first.length) live.write(...first);
  return live;
}

/**
 * Answers each POST with the next reply: a response, an open reply, an error to throw, or a function.
 * A GET, which asks to resume, gets the next of `resumed`, and 404 without one.
 */
export function backend(...replies) {
  const [requests, gets, resumed] = [[], [], []];
  async function fetch(url, init) {
    const isGet = init.method === 'GET';
    const request = { url, init, body: isGet ? undefined : JSON.parse(init.body) };
    (isGet ? gets : requests).push(request);
    const next = isGet
      ? (resumed.shift() ?? new Response(null, { status: 404 }))
      : (replies.shift() ?? new Error('The test expected no further request.'));
    const answer = typeof next === 'function' ? await next(request) : next;
    if (answer instanceof Error) throw answer;
    return answer.response ?? answer;
  }
  return { fetch, requests, gets, resumed };
}

/** Resolves once a condition on a store holds. */
export function until(store, condition) {
  return new Promise((resolve) => {
    const check = () => {
      if (!condition(store.getSnapshot())) return;
      unsubscribe();
      resolve(store.getSnapshot());
    };
    const unsubscribe = store.subscribe(check);
    check();
  });
}

export const partsOf = (messages, type) =>
  messages
    .filter(({ role }) => role === 'assistant')
    .flatMap(({ parts }) => parts.filter((part) => part.type === type));

export const textIn = (messages, type = 'text') =>
  partsOf(messages, type)
    .map(({ text }) => text)
    .join('');
