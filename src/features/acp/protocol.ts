import { lookup, register } from '../../toolkit/core.js';
import type { DuplexProtocol } from '../../toolkit/protocols.js';
import { Connection } from './connection.js';
import { AgentThreads } from './threads.js';

// Here and not with the protocol's loader, so that no other page pays for it.
const settings = lookup('services', 'acpSettings');
if (settings) register({ composerControls: { acp: settings } }, { fallback: true });

export default {
  connect: (link) => new Connection(link),
  createStorage: (options, cache, scope) => new AgentThreads(options, cache, scope),
} satisfies DuplexProtocol;
