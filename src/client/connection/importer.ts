import { Failure, ownError } from '../../core/errors.js';
import { peek } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { registeredName } from '../../protocols/lookup.js';
import type { Importer } from '../../protocols/protocol.js';
import type { ClientOptions } from '../options.js';
import { loadProtocol, loadService, requireProtocol } from './loading.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    /** By protocol. Only a lazy page has this, since its built-in protocols load without their importers. */
    importers: ReadonlyMap<string, Importer>;
  }
}

/** The importer, `null` if the protocol has none, or `undefined` if it has to be loaded. */
function findImporter(protocol: ClientOptions['protocol']): Importer | null | undefined {
  const loaded = peek(requireProtocol(protocol));
  if (!loaded || loaded.importMessages) return loaded?.importMessages;
  const importers = lookup('services', 'importers');
  if (!importers || typeof protocol === 'object') return null;
  return peek(importers) && (peek(importers)?.get(registeredName(protocol) ?? '') ?? null);
}

/** What to wait for before `importerFor` works, or nothing if it works now. A failed load rejects with a `Failure`. */
export function loadImporter(protocol: ClientOptions['protocol']): Promise<unknown> | undefined {
  if (findImporter(protocol) !== undefined) return undefined;
  return Promise.all([loadProtocol(protocol), lookup('services', 'importers') && loadService('importers')]);
}

/** Throws if the protocol is unknown, has no importer, or has not loaded. */
export function importerFor(protocol: ClientOptions['protocol']): Importer {
  const importer = findImporter(protocol);
  if (importer === null) throw new TypeError('This protocol has no importMessages.');
  if (!importer) throw new Failure(ownError('missing_extra', { name: String(protocol) }));
  return importer;
}
