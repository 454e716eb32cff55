import { AgentSources as Element } from '../../elements/agent-sources/define.js';
import { wrap } from '../wrap.js';

export const AgentSources = wrap('agent-sources', Element);
