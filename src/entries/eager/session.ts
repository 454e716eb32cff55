// Registers all that a session needs, so that none of it has to be loaded.
import { register } from '../../core/registry/registry.js';
import session from '../../elements/agent-session/eager.js';
import { registerClient } from '../client.js';

registerClient();
register(session, { fallback: true });
