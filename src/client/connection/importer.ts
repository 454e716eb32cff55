import { peek } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { registeredName } from '../../protocols/lookup.js';
import type { Importer } from '../../protocols/protocol.js';
import type { ClientOptions } from '../options.js';
import { requireProtocol } from './loading.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    /** By protocol. Only a lazy page has this, since its built-in protocols load without their importers. */
    importers: ReadonlyMap<string, Importer>;
  }
}

/** Throws if the protocol is unknown, has no importer, or has not loaded. */
export function importerFor(protocol: ClientOptions['protocol']): Importer {
  const loaded = peek(requireProtocol(protocol));
  const builtIn = typeof protocol === 'string' && peek(lookup('services', 'importers'));
  const importer = loaded?.importMessages ?? (builtIn && builtIn.get(registeredName(protocol) ?? ''));
  if (importer) return importer;
  throw new TypeError(`This protocol ${loaded ? 'has no importMessages' : 'has not loaded'}.`);
}
