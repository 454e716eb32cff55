import type { AgentEvent } from '../../core/events.js';
import type { JsonObject } from '../../core/json/json.js';
import type { AgentStore } from '../../core/store/store.js';
import type { RequestProtocol } from '../../protocols/protocol.js';
import type { RawFrame, Watch } from '../../transports/frames.js';
import type { ClientOptions } from '../options.js';
import type { ResponseReader } from './response-reader.js';

/** What every way of reaching the agent needs. */
export interface ChannelContext {
  options: ClientOptions;
  store: AgentStore;
  signal: AbortSignal;
  watch: Watch;
  /** Called only for a response that can be fetched again after a reload. */
  onFirstFrame(frame: RawFrame): void;
}

export interface ProtocolContext extends ChannelContext {
  protocol: RequestProtocol;
}

/** What to wait for, if the protocol has yet to load what it needs for this frame. */
export function whenDecodable({ data }: RawFrame, context: ProtocolContext): Promise<unknown> | undefined {
  const loading = context.protocol.loadForFrame?.(data, context.signal);
  return loading && context.watch(loading);
}

export interface OutgoingRequest {
  body: JsonObject;
  /** `decision` is one approval's, where that is a request of its own. `follow-up` carries answers or tool results. */
  kind: 'request' | 'follow-up' | 'decision';
  createReader(): ResponseReader;
  /** The event to yield as soon as it is certain that the server has the request. */
  receipt?: AgentEvent;
}
