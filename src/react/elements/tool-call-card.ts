import { ToolCallCard as Element } from '../../entries/elements/tool-call-card.js';
import { wrap } from '../wrap.js';

export const ToolCallCard = wrap('tool-call-card', Element);
