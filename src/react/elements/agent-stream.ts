import { AgentStream as Element } from '../../elements/agent-stream/define.js';
import { wrap } from '../wrap.js';

export const AgentStream = wrap('agent-stream', Element);
