import { AgentStore } from '../../core/store/store.js';
import type { Link } from '../../protocols/duplex.js';
import type { ClientOptions } from '../options.js';
import { ClientLink } from './client-link.js';

/** A link with a session's settings, for a request that belongs to no conversation. */
export const openLink = (options: ClientOptions): Link => new ClientLink(options, new AgentStore(), undefined).link;
