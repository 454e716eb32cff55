import connection from '../client/connection/eager.js';
import client from '../client/eager.js';
import { register } from '../core/registry/registry.js';
import { registerReducers } from '../core/store/rare-reducers.js';
import a2a from '../features/a2a/lazy.js';
import acp from '../features/acp/lazy.js';
import langGraph from '../features/langgraph/lazy.js';
import pageTools from '../features/page-tools/eager.js';
import protocols from '../protocols/eager.js';

/** Registers all that a client needs, as values, and the loaders of further protocols. As a function, a bundler can drop it. */
export function registerClient(): void {
  registerReducers();
  for (const feature of [client, protocols, a2a, acp, langGraph, connection, pageTools])
    register(feature, { fallback: true });
}
