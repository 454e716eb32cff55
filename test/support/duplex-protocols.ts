// Two small duplex protocols, written as an outsider would: against the toolkit alone.
import {
  type AgentEvent,
  agentError,
  type AgentRequest,
  asRecord,
  type DuplexProtocol,
  type Frame,
  type FrameStream,
  type Json,
  type JsonObject,
  type Link,
  toText,
} from '../../src/entries/extend.js';

const promptOf = ({ messages }: AgentRequest): string =>
  (messages.findLast(({ role }) => role === 'user')?.parts ?? [])
    .map((part) => ('text' in part ? part.text : ''))
    .join('');

/** JSON-RPC on one WebSocket that lasts across turns. The agent asks for permission in mid-turn. */
export const rpcProtocol: DuplexProtocol = {
  connect(link) {
    let socket: Awaited<ReturnType<Link['socket']>>;
    let sessionId: Json | undefined;
    let lastId = 0;
    let isPrompting = false;
    const permissions = new Map<string, Json | undefined>();

    /** All messages up to the response to the latest request. */
    async function* untilResponse(signal?: AbortSignal): AsyncGenerator<JsonObject> {
      for await (const { data } of socket.read(signal)) {
        const message = asRecord(data);
        yield message;
        if (!message.method && message.id === lastId) return;
      }
    }
    async function call(method: string, signal: AbortSignal): Promise<JsonObject> {
      socket.send({ id: ++lastId, method });
      for await (const message of untilResponse(signal)) if (!message.method) return asRecord(message.result);
      throw new Error(`The agent left during ${method}.`);
    }
    function decode({ id, method, params, error }: JsonObject): AgentEvent[] {
      const { text, call, output } = asRecord(params);
      const toolCallId = toText(call);
      if (method === 'session/update')
        return [call ? { type: 'tool-result', toolCallId, output } : { type: 'text-delta', text: toText(text) }];
      if (method === 'session/request_permission') {
        permissions.set(toolCallId, id);
        return [
          { type: 'tool-input', toolCallId, name: 'edit', input: {} },
          { type: 'approval-request', toolCallId, approval: { id: toolCallId }, pauses: true },
        ];
      }
      if (method) return [];
      isPrompting = false;
      return [
        error
          ? { type: 'run-end', status: 'failed', error: agentError(toText(asRecord(error).message)) }
          : { type: 'run-end', status: 'completed' },
      ];
    }
    function decide(id: string, outcome: string): void {
      socket.send({ id: permissions.get(id), result: { outcome } });
      permissions.delete(id);
    }

    return {
      async *run(request, signal) {
        if (!sessionId) {
          socket = await link.socket();
          await call('initialize', signal);
          ({ sessionId } = await call('session/new', signal));
        }
        socket.send({ id: ++lastId, method: 'session/prompt', params: { sessionId, prompt: promptOf(request) } });
        isPrompting = true;
        for await (const message of untilResponse(signal)) yield* decode(message);
      },
      answer: (id, answer) => decide(id, 'approved' in answer && answer.approved ? 'allow' : 'reject'),
      async cancel() {
        if (!isPrompting) throw new Error('There is no session to keep.');
        socket.send({ method: 'session/cancel', params: { sessionId } });
        for (const id of permissions.keys()) decide(id, 'cancelled');
        for await (const message of untilResponse()) decode(message);
      },
    };
  },
};

function decodeThreadEvent({ event, data }: Frame): AgentEvent[] {
  if (event === 'messages' && Array.isArray(data)) return [{ type: 'text-delta', text: toText(data[0]) }];
  if (event === 'tools') return [{ type: 'tool-result', toolCallId: 'call', output: data }];
  if (event === 'input')
    return [
      { type: 'tool-input', toolCallId: 'call', name: 'mail', input: {} },
      { type: 'approval-request', toolCallId: 'call', approval: { id: toText(data) } },
    ];
  return event === 'lifecycle' ? [{ type: 'run-end', status: 'completed' }] : [];
}

/** Creates a thread, holds its event stream, and POSTs commands beside it to the URL that the server gives. */
export const threadProtocol: DuplexProtocol = {
  headers: { 'Thread-Version': '1' },
  connect(link) {
    let url = '';
    let events: FrameStream | undefined;
    let runId: Json | undefined;
    return {
      async *run(request, signal) {
        url ||= toText(asRecord(await link.request('threads', { body: { id: request.threadId }, signal })).url);
        events ??= await link.stream(`${url}/events`, { body: {} });
        const body = request.trigger === 'answer' ? { answers: request.answers } : { input: promptOf(request) };
        ({ runId } = asRecord(await link.request(`${url}/commands`, { body })));
        for await (const frame of events.read(signal)) yield* decodeThreadEvent(frame);
      },
      async cancel() {
        await link.request(`${url}/runs/${toText(runId)}/cancel`, { method: 'POST' });
        for await (const { event } of events?.read() ?? []) if (event === 'lifecycle') return;
      },
      async *resume(_request, signal) {
        const replay = await link.stream('replay', { signal });
        for await (const frame of replay.read()) yield* decodeThreadEvent(frame);
      },
    };
  },
};
