import { AgentChat as Element } from '../../entries/elements/agent-chat.js';
import { wrap } from '../wrap.js';

export const AgentChat = wrap('agent-chat', Element);
