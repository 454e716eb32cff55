import { AgentToolPicker as Element } from '../../elements/agent-tool-picker/define.js';
import { wrap } from '../wrap.js';

export const AgentToolPicker = wrap('agent-tool-picker', Element);
