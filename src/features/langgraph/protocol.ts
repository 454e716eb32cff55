import type { DuplexProtocol } from '../../toolkit/protocols.js';
import { Connection } from './connection.js';
import { ServerThreads } from './threads.js';

export default {
  connect: (link) => new Connection(link),
  createStorage: (options, cache, scope) => new ServerThreads(options, cache, scope),
} satisfies DuplexProtocol;
