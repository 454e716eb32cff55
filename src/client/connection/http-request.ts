import { Failure, ownError } from '../../core/errors.js';
import type { JsonObject } from '../../core/json/json.js';
import { loadService } from '../../core/registry/load-part.js';
import { type RawFrame, readBytes, readFrames } from '../../transports/frames.js';
import { type HttpRequest, request } from '../../transports/http.js';
import { type ClientOptions, keywordIn, valueOf } from '../options.js';
import type { ChannelContext } from './context.js';
import { readHttpError } from './http-error.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    protobuf: { readEvents(chunks: AsyncIterable<Uint8Array>, maxSize: number): AsyncIterable<JsonObject> };
  }
}

type HttpContext = Pick<ChannelContext, 'store' | 'signal' | 'watch'>;

/** The host's settings for a request to its agent. */
export async function hostFieldsOf(
  options: ClientOptions,
): Promise<Pick<HttpRequest, 'headers' | 'credentials' | 'fetch'>> {
  const credentials = (keywordIn(options.credentials) as RequestCredentials) || undefined;
  return { fetch: options.fetch ?? undefined, credentials, headers: await valueOf(options.headers) };
}

/** Throws a `Failure` unless the status is 2xx. */
export async function fetchOk(fields: HttpRequest, { signal, watch }: HttpContext): Promise<Response> {
  const response = await watch(request(fields, signal));
  if (!response.ok) throw new Failure(await readHttpError(response, signal, watch));
  return response;
}

export function framesIn(response: Response, context: HttpContext): AsyncGenerator<RawFrame> {
  const { store, signal, watch } = context;
  return /event\+proto/i.test(response.headers.get('content-type') ?? '')
    ? protobufFramesIn(response, context)
    : readFrames(response, signal, store.limits.eventSize, watch);
}

async function* protobufFramesIn(response: Response, { store, signal, watch }: HttpContext): AsyncGenerator<RawFrame> {
  const { eventSize } = store.limits;
  const loading = loadService('protobuf').catch(() => {
    throw new Failure(
      ownError('missing_extra', { name: 'protobuf', detail: 'Import "agent-ui-elements/extras/protobuf".' }),
    );
  });
  const { readEvents } = await watch(loading);
  for await (const event of readEvents(readBytes(response, signal, watch), eventSize))
    yield { data: JSON.stringify(event) };
}
