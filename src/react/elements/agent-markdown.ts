import { AgentMarkdown as Element } from '../../elements/agent-markdown/define.js';
import { wrap } from '../wrap.js';

export const AgentMarkdown = wrap('agent-markdown', Element);
