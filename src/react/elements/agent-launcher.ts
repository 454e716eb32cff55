import { AgentLauncher as Element } from '../../entries/elements/agent-launcher.js';
import { wrap } from '../wrap.js';

export const AgentLauncher = wrap('agent-launcher', Element);
