import { describeThrown, Failure, ownError } from '../core/errors.js';
import type { Json } from '../core/json.js';

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface HttpRequest {
  url: string;
  accept: string;
  body: Json;
  headers?: HeadersInit;
  credentials?: RequestCredentials;
  fetch?: Fetch;
}

/** A plain object, which every wrapper of `fetch` can spread. The host's headers win, in any letter case. */
function headersFor({ accept, headers = {} }: HttpRequest): Record<string, string> {
  const pairs = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  const extra = pairs.filter(([, value]) => value != null);
  const given = new Headers(extra);
  const defaults = Object.entries({ 'Content-Type': 'application/json', Accept: accept });
  return Object.fromEntries([...defaults.filter(([name]) => !given.has(name)), ...extra]);
}

/** Posts JSON, once. Throws a `Failure` if the server cannot be reached. */
export async function post(request: HttpRequest, signal: AbortSignal): Promise<Response> {
  const { url, body, credentials, fetch: send = fetch } = request;
  const init = { method: 'POST', headers: headersFor(request), body: JSON.stringify(body), credentials, signal };
  signal.throwIfAborted();
  try {
    return await send(url, init);
  } catch (thrown) {
    throw new Failure(ownError('network', { detail: describeThrown(thrown) }));
  }
}
