import { AgentLauncher as Element } from '../../elements/agent-launcher/define.js';
import { wrap } from '../wrap.js';

export const AgentLauncher = wrap('agent-launcher', Element);
