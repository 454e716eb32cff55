import { AgentThreadList as Element } from '../../elements/agent-thread-list/define.js';
import { wrap } from '../wrap.js';

export const AgentThreadList = wrap('agent-thread-list', Element);
