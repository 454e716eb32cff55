import { AgentSources as Element } from '../../entries/elements/agent-sources.js';
import { wrap } from '../wrap.js';

export const AgentSources = wrap('agent-sources', Element);
