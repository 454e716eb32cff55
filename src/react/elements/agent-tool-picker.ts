import { AgentToolPicker as Element } from '../../entries/elements/agent-tool-picker.js';
import { wrap } from '../wrap.js';

export const AgentToolPicker = wrap('agent-tool-picker', Element);
