import { AgentSession as Element } from '../../entries/elements/agent-session.js';
import { wrap } from '../wrap.js';

export const AgentSession = wrap('agent-session', Element);
