import { AgentMarkdown as Element } from '../../entries/elements/agent-markdown.js';
import { wrap } from '../wrap.js';

export const AgentMarkdown = wrap('agent-markdown', Element);
