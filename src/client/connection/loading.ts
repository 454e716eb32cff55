import { Failure, ownError } from '../../core/errors.js';
import { loadPart, loadService } from '../../core/registry/load-part.js';
import { type Loadable, peek } from '../../core/registry/loadable.js';
import { registered, type Services } from '../../core/registry/registry.js';
import type { AgentStore } from '../../core/store/store.js';
import { protocolFor, registeredName } from '../../protocols/lookup.js';
import type { AnyProtocol } from '../../protocols/protocol.js';
import type { Watch } from '../../transports/frames.js';
import type { ClientOptions } from '../options.js';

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
  return loadPart(registeredName(protocol) ?? '', requireProtocol(protocol), watch);
}

/** What to wait for before the protocol can be read, or nothing if it can be now. A failed load rejects. */
export function whenProtocolLoaded(options: ClientOptions): Promise<unknown> | undefined {
  const protocol = protocolFor(options);
  return protocol && !peek(protocol) ? loadProtocol(options.protocol) : undefined;
}
