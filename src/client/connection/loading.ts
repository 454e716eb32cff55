import { Failure, ownError } from '../../core/errors.js';
import { loadPart } from '../../core/registry/load-part.js';
import { type Loadable, peek } from '../../core/registry/loadable.js';
import { lookup, registered, type Services } from '../../core/registry/registry.js';
import type { AgentStore } from '../../core/store/store.js';
import { protocolFor, registeredName } from '../../protocols/lookup.js';
import type { AnyProtocol } from '../../protocols/protocol.js';
import type { Watch } from '../../transports/frames.js';
import type { ClientOptions } from '../options.js';

/** A load that hangs counts as a stall, like a request that does. */
async function loadWatched<T>(name: string, part: Loadable<T> | undefined, watch?: Watch): Promise<T> {
  return peek(part) ?? watch?.(loadPart(name, part)) ?? loadPart(name, part);
}

export const loadService = <N extends keyof Services>(name: N, watch?: Watch): Promise<Services[N]> =>
  loadWatched(name, lookup('services', name), watch);

/** Only a conversation in which the user has edited an artifact needs these. */
export const loadEditNotes = (store: AgentStore, watch: Watch): Promise<Services['edit-notes']> | undefined =>
  store.getParts('artifact').some(({ author }) => author === 'user') ? loadService('edit-notes', watch) : undefined;

/** Throws a `Failure` for a name that is not registered. */
export function requireProtocol(protocol: ClientOptions['protocol']): Loadable<AnyProtocol> {
  const found = protocolFor({ protocol });
  if (found) return found;
  const known = [...registered('protocols').keys()].join(', ');
  throw new Failure(ownError('unknown_protocol', { protocol: String(protocol), known }));
}

export async function loadProtocol(protocol: ClientOptions['protocol'], watch?: Watch): Promise<AnyProtocol> {
  if (protocol && typeof protocol === 'object') return protocol;
  return loadWatched(registeredName(protocol) ?? '', requireProtocol(protocol), watch);
}

/** What to wait for before the protocol can be read, or nothing if it can be now. A failed load rejects. */
export function whenProtocolLoaded(options: ClientOptions): Promise<unknown> | undefined {
  const protocol = protocolFor(options);
  return protocol && !peek(protocol) ? loadProtocol(options.protocol) : undefined;
}
