import { ToolCallList as Element } from '../../entries/elements/tool-call-list.js';
import { wrap } from '../wrap.js';

export const ToolCallList = wrap('tool-call-list', Element);
