import { AgentInspector as Element } from '../../elements/agent-inspector/define.js';
import { wrap } from '../wrap.js';

export const AgentInspector = wrap('agent-inspector', Element);
