// The service `importers` of a lazy page.
import type { Services } from '../core/registry/registry.js';
import importers from '../protocols/importers.js';
import { importHistory } from './import-history.js';

export default {
  importHistory: (protocol, messages, store) => importHistory(protocol, messages, store, importers),
} satisfies Services['importers'];
