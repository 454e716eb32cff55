import type { AgentEvent } from '../../core/events.js';
import type { JsonObject } from '../../core/json/json.js';
import { loadService } from '../../core/registry/load-part.js';
import { type ClientOptions, keywordIn } from '../options.js';
import { ResumableResponse } from '../resume/resumable-response.js';
import { type OutgoingRequest, type ProtocolContext, whenDecodable } from './context.js';
import { fetchOk, framesIn, hostFieldsOf } from './http-request.js';
import type { ResponseReader } from './response-reader.js';

export const mayResume = ({ resume }: ClientOptions): boolean => !/^(off|false)$/.test(keywordIn(resume));

async function open(context: ProtocolContext, url: string, body?: JsonObject, lastEventId?: string): Promise<Response> {
  const { accept: Accept = 'text/event-stream', headers } = context.protocol;
  const defaults = { Accept, ...headers, ...(lastEventId && { 'Last-Event-ID': lastEventId }) };
  return fetchOk({ url, body, defaults, ...(await hostFieldsOf(context.options)) }, context);
}

async function* startingWith(first: AgentEvent, rest: AsyncIterable<AgentEvent>): AsyncGenerator<AgentEvent> {
  yield first;
  yield* rest;
}

export async function sendOverHttp(
  { kind, body, receipt, createReader }: OutgoingRequest,
  context: ProtocolContext,
): Promise<AsyncGenerator<AgentEvent>> {
  const { src = '', confirmSrc, baseURI } = context.options;
  const url = kind === 'decision' ? new URL(confirmSrc || 'confirm', new URL(src, baseURI)).href : src;
  const response = await open(context, url, body);
  const events = responseFrom(url, createReader, context).read(framesIn(response, context));
  // Anything but a stream may yet turn out to be a login page.
  const isStream = /event-stream/i.test(response.headers.get('content-type') ?? '');
  return receipt && isStream ? startingWith(receipt, events) : events;
}

export function responseFrom(
  url: string,
  createReader: () => ResponseReader,
  context: ProtocolContext,
): ResumableResponse {
  const { options, store, signal, watch, onFirstFrame } = context;
  const { baseURI } = options;
  return new ResumableResponse({
    signal,
    createReader,
    onFirstFrame,
    whenDecodable: (frame) => whenDecodable(frame, context),
    resumeUrl: ({ decoder }, lastEventId) => {
      if (!mayResume(options) || !URL.canParse(url, baseURI)) return undefined;
      return decoder.resumeUrl?.(new URL(url, baseURI))?.href ?? (lastEventId && url);
    },
    reconnect: async (response, resumeUrl) => {
      const { skipRepeats } = await loadService('resume', watch);
      const reopened = await open(context, resumeUrl, undefined, response.lastId);
      return skipRepeats(response, framesIn(reopened, context));
    },
    onReconnecting: (isOn) =>
      signal.aborted || store.apply({ type: 'run-delay', delay: isOn ? { reason: 'reconnecting' } : undefined }),
  });
}
