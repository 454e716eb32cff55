import { AgentChat as Element } from '../../elements/agent-chat/define.js';
import { wrap } from '../wrap.js';

export const AgentChat = wrap('agent-chat', Element);
