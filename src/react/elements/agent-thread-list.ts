import { AgentThreadList as Element } from '../../entries/elements/agent-thread-list.js';
import { wrap } from '../wrap.js';

export const AgentThreadList = wrap('agent-thread-list', Element);
