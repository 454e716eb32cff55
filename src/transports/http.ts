import { describeThrown, Failure, ownError } from '../core/errors.js';
import type { Json } from '../core/json/json.js';

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface HttpRequest {
  url: string;
  /** By default POST with a body, and GET without one. */
  method?: string;
  body?: Json;
  /** The library's headers, which the host's `headers` override. */
  defaults: Record<string, string>;
  headers?: HeadersInit;
  credentials?: RequestCredentials;
  fetch?: Fetch;
  redirect?: RequestRedirect;
}

/** A plain object, which every wrapper of `fetch` can spread. The host's headers win, in any letter case. */
function headersFor({ body, defaults, headers = {} }: HttpRequest): Record<string, string> {
  const pairs = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  const extra = pairs.filter(([, value]) => value != null);
  const given = new Headers(extra);
  const own = Object.entries({ ...(body !== undefined && { 'Content-Type': 'application/json' }), ...defaults });
  return Object.fromEntries([...own.filter(([name]) => !given.has(name)), ...extra]);
}

/** Sends one request, once. Throws a `Failure` if the server cannot be reached. */
export async function request(fields: HttpRequest, signal: AbortSignal): Promise<Response> {
  const {
    url,
    body,
    method = body === undefined ? 'GET' : 'POST',
    credentials,
    redirect,
    fetch: send = fetch,
  } = fields;
  const init = {
    method,
    headers: headersFor(fields),
    body: JSON.stringify(body),
    credentials,
    signal,
    ...(redirect && { redirect }),
  };
  signal.throwIfAborted();
  try {
    return await send(url, init);
  } catch (thrown) {
    throw new Failure(ownError('network', { detail: describeThrown(thrown) }));
  }
}
