import { AgentComposer as Element } from '../../entries/elements/agent-composer.js';
import { wrap } from '../wrap.js';

export const AgentComposer = wrap('agent-composer', Element);
