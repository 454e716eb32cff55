import type { Renderer, Workload } from '../types.ts';

export interface ScriptedAgent extends Renderer {
  fetch(): Promise<Response>;
  /** Resolves once the request has come. */
  asked: Promise<void>;
}

const encode = (event: object): Uint8Array => new TextEncoder().encode(`data: ${JSON.stringify(event)}\n\n`);

/** Answers one request with the document as an AI SDK stream. Each event is a chunk of its own, encoded beforehand. */
export function scriptedAgent({ source, steps }: Workload, deltaLength = Infinity): ScriptedAgent {
  const chunks = steps.map(({ end }, index) => {
    const deltas: Uint8Array[] = [];
    for (let at = steps[index - 1]?.end ?? 0; at < end; at += deltaLength)
      deltas.push(encode({ type: 'text-delta', id: 'text', delta: source.slice(at, Math.min(end, at + deltaLength)) }));
    return deltas;
  });
  let step = 0;
  let reply: ReadableStreamDefaultController<Uint8Array>;
  const body = new ReadableStream<Uint8Array>({ start: (controller) => void (reply = controller) });
  const send = (...events: object[]): void => events.forEach((event) => reply.enqueue(encode(event)));
  let onAsked: () => void;
  return {
    asked: new Promise((resolve) => (onAsked = resolve)),
    async fetch() {
      send({ type: 'start' }, { type: 'start-step' }, { type: 'text-start', id: 'text' });
      onAsked();
      return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
    },
    push() {
      for (const chunk of chunks[step++] ?? []) reply.enqueue(chunk);
    },
    end() {
      send({ type: 'text-end', id: 'text' }, { type: 'finish-step' }, { type: 'finish' });
      reply.close();
    },
  };
}
