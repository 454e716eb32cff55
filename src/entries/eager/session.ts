// Registers all that a session needs, so that none of it has to be loaded.
import { register } from '../../core/registry/registry.js';
import session from '../../elements/agent-session/eager.js';
import history from '../../features/history/eager.js';
import parts from '../../session/eager.js';
import { registerClient } from '../client.js';

registerClient();
for (const feature of [session, history, parts]) register(feature, { fallback: true });
