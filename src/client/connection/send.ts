import type { AgentEvent } from '../../core/events.js';
import { loadService } from '../../core/registry/load-part.js';
import { prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { AgentRequest } from '../../core/request.js';
import { taps } from '../../core/store/tap.js';
import type { AnyProtocol, RequestProtocol } from '../../protocols/protocol.js';
import type { ClientOptions, Keeper } from '../options.js';
import type { Extent } from '../resume/bookmark.js';
import type { ChannelContext, OutgoingRequest } from './context.js';
import { sendOverHttp } from './http-channel.js';
import { loadProtocol } from './loading.js';
import type { OpenConnections } from './open-connections.js';
import type { RequestContext } from './prepare-request.js';

export interface SendContext extends RequestContext, ChannelContext {
  connections: OpenConnections;
  keeper?: Keeper;
  onRead(read: Extent): void;
}

export const isHttp = ({ transport, src }: ClientOptions): boolean => !transport && !/^\s*wss?:/i.test(src ?? '');

/** The protocol that the settings name, once it has loaded what the request needs. */
export async function protocolIn({ options, signal, watch }: SendContext, request: AgentRequest): Promise<AnyProtocol> {
  // Both load in one round trip.
  if (!isHttp(options)) prefetch(lookup('services', 'two-way'));
  const protocol = await loadProtocol(options.protocol, watch);
  const loading = !('connect' in protocol) && protocol.loadFor?.(request);
  if (loading) await watch(loading);
  signal.throwIfAborted();
  return protocol;
}

/** Sends a request by the channel that the settings choose, and gives the events of its response. */
export async function send(
  protocol: RequestProtocol,
  request: OutgoingRequest,
  context: SendContext,
): Promise<AsyncGenerator<AgentEvent>> {
  const { store, options, watch } = context;
  for (const tap of taps.get(store) ?? []) tap.request(options.src, request.body);
  const channel = isHttp(options) ? sendOverHttp : (await loadService('two-way', watch)).sendAsMessage;
  return channel(request, { ...context, protocol });
}
