import { copyJson, isRecord, type Json } from '../core/json/json.js';
import { withToolParts } from '../core/reducers/mapped-history.js';
import { peek } from '../core/registry/loadable.js';
import type { AgentStore } from '../core/store/store.js';
import type { Transcript } from '../core/transcript.js';
import { registeredName } from '../protocols/lookup.js';
import type { Importer } from '../protocols/protocol.js';
import { requireProtocol } from './connection/loading.js';
import type { ClientOptions } from './options.js';

declare module '../core/registry/registry.js' {
  interface Services {
    importers: { importHistory: typeof importHistory };
  }
}

/**
 * A history in a protocol's own form, as a transcript of the store's conversation. Throws if it cannot be read.
 * `builtIn` has the importers that a lazy page's protocols load without.
 */
export function importHistory(
  protocol: ClientOptions['protocol'],
  messages: readonly unknown[],
  store: AgentStore,
  builtIn?: ReadonlyMap<string, Importer>,
): Transcript {
  const loaded = peek(requireProtocol(protocol));
  const importer =
    loaded?.importMessages ?? (typeof protocol === 'string' && builtIn?.get(registeredName(protocol) ?? ''));
  if (!importer) throw new TypeError(`This protocol ${loaded ? 'has no importMessages' : 'has not loaded'}.`);
  const given = Array.isArray(messages) ? (copyJson(messages) as Json[]) : undefined;
  if (!given?.every(isRecord)) throw new TypeError('The messages must be an array of objects.');
  const { id, state } = store.getSnapshot();
  return { version: 1, id, state, messages: withToolParts(importer(given, store.limits), store) };
}
