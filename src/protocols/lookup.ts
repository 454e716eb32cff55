// Finds the protocol that some options name. It imports no protocol, so a page can use it to load one ahead.
import type { Loadable } from '../core/registry/loadable.js';
import { entriesOf, lookup } from '../core/registry/registry.js';
import type { AnyProtocol, ProtocolName } from './protocol.js';

const normalise = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** The name as it was registered. Letter case and separators do not matter. With no name, it is `ag-ui`. */
export function registeredName(name: string | null | undefined): string | undefined {
  const wanted = normalise(name ?? '') || 'agui';
  return entriesOf('protocols').findLast(([known]) => normalise(known) === wanted)?.[0];
}

/** The protocol or its loader. There is none for an `agent` function, or for a name that is not registered. */
export function protocolFor(options: {
  protocol?: ProtocolName | AnyProtocol | null;
  agent?: unknown;
}): Loadable<AnyProtocol> | undefined {
  const { protocol, agent } = options;
  if (agent) return undefined;
  if (protocol && typeof protocol === 'object') return protocol;
  const name = registeredName(protocol);
  return name === undefined ? undefined : lookup('protocols', name);
}
