import { AgentSession as Element } from '../../elements/agent-session/define.js';
import { wrap } from '../wrap.js';

export const AgentSession = wrap('agent-session', Element);
