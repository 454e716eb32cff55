import { ToolCallCard as Element } from '../../elements/tool-call-card/define.js';
import { wrap } from '../wrap.js';

export const ToolCallCard = wrap('tool-call-card', Element);
