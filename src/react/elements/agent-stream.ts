import { AgentStream as Element } from '../../entries/elements/agent-stream.js';
import { wrap } from '../wrap.js';

export const AgentStream = wrap('agent-stream', Element);
