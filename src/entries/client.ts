import connection from '../client/connection/eager.js';
import client from '../client/eager.js';
import { register } from '../core/registry/registry.js';
import pageTools from '../features/page-tools/eager.js';
import protocols from '../protocols/eager.js';

/** Registers all that a client needs, so that none of it has to be loaded. It is a function so that a bundler can drop it. */
export function registerClient(): void {
  for (const feature of [client, protocols, connection, pageTools]) register(feature, { fallback: true });
}
