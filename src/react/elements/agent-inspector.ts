import { AgentInspector as Element } from '../../entries/elements/agent-inspector.js';
import { wrap } from '../wrap.js';

export const AgentInspector = wrap('agent-inspector', Element);
