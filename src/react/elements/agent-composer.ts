import { AgentComposer as Element } from '../../elements/agent-composer/define.js';
import { wrap } from '../wrap.js';

export const AgentComposer = wrap('agent-composer', Element);
