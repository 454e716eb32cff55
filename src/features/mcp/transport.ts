import { isJSONRPCRequest, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { McpHost } from '../../toolkit/tools.js';
import type { Account } from './account.js';
import { fail, failMcp, UNANSWERED } from './errors.js';

const [LF, CR] = [10, 13];
const BRIEF_STREAM_MS = 10_000;
const RECONNECTION = {
  initialReconnectionDelay: 500,
  reconnectionDelayGrowFactor: 2,
  maxReconnectionDelay: 8000,
  maxRetries: 5,
};

export interface TransportHooks {
  /** A 2025 server's stream of notifications broke off, and is open again. */
  onReopened(): void;
  /** That stream cannot be opened again. */
  onNotificationsLost(): void;
}

/** Fails a body as soon as one event in it, or all of it where it is no event stream, is over `maxSize` bytes. */
function limited(response: Response, maxSize: number, refuse: () => Error): Response {
  if (!response.body || response.status !== 200) return response;
  const isStream = /event-stream/i.test(response.headers.get('content-type') ?? '');
  let size = 0;
  let previous = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      for (const byte of chunk) {
        const isBlankLine = previous === LF ? byte === LF || byte === CR : previous === CR && byte === CR;
        size = isStream && isBlankLine ? 0 : size + 1;
        previous = byte;
        if (size > maxSize) throw refuse();
      }
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(meter), response);
}

/** The SDK's transport with fresh headers, a size limit, and an end to requests whose stream closes unanswered. */
export function createTransport(
  host: McpHost,
  hooks: TransportHooks,
  account?: Account,
): StreamableHTTPClientTransport {
  let listenedAt = 0;
  let failures = 0;
  /** Why the latest stream was closed from this side. */
  let refusal: Error | undefined;

  const request = async (url: string | URL, init: RequestInit = {}): Promise<Response> => {
    const given = host.server().headers;
    const headers = new Headers((typeof given === 'function' ? await given() : given) ?? undefined);
    new Headers(init.headers).forEach((value, name) => headers.set(name, value));
    const send = (token?: string): Promise<Response> => {
      if (token) headers.set('authorization', `Bearer ${token}`);
      // It stays a `TypeError`, which the SDK takes for a 2025 server whose CORS rules refuse the newer headers.
      return fetch(url, { ...init, headers }).catch((thrown: unknown) => {
        throw thrown instanceof TypeError
          ? new TypeError(thrown.message, { cause: failMcp('mcp_unreachable') })
          : thrown;
      });
    };
    // A host that gives its own credentials has seen to signing in.
    const response = await (account && !headers.has('authorization')
      ? account.request(send, init.method === 'DELETE')
      : send());
    const { eventSize } = host.limits();
    const megabytes = Number((eventSize / 2 ** 20).toPrecision(3));
    return limited(response, eventSize, () => (refusal = fail('event_too_large', { megabytes })));
  };

  const listen = async (url: string | URL, init: RequestInit): Promise<Response> => {
    let response: Response | undefined;
    try {
      return (response = await request(url, init));
    } finally {
      if (response?.ok) {
        // A server that closes each stream at once is not asked for its list each time.
        if (listenedAt && (failures || Date.now() - listenedAt > BRIEF_STREAM_MS)) hooks.onReopened();
        [listenedAt, failures] = [Date.now(), 0];
      } else if (listenedAt && !init.signal?.aborted) {
        // A session may hold state, so it is dropped only if the server has forgotten it or stays unreachable.
        const isForgotten = response?.status === 404 || response?.status === 400;
        if (++failures >= RECONNECTION.maxRetries || isForgotten) hooks.onNotificationsLost();
      }
    }
  };

  const transport = new StreamableHTTPClientTransport(new URL(host.server().url), {
    reconnectionOptions: RECONNECTION,
    fetch: (url, init) => (init?.method === 'GET' ? listen(url, init) : request(url, init)),
  });
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    // The SDK would wait for its timeout. It drops this response if the real one came.
    const onRequestStreamEnd = (): void => {
      if (!isJSONRPCRequest(message)) return;
      const failure = refusal ?? fail('cut_off');
      refusal = undefined;
      const error = { code: -32000, message: failure.message, data: { [UNANSWERED]: failure } };
      transport.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    };
    return send(message, { ...options, onRequestStreamEnd: options?.onRequestStreamEnd ?? onRequestStreamEnd });
  };
  return transport;
}
