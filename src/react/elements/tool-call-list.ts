import { ToolCallList as Element } from '../../elements/tool-call-list/define.js';
import { wrap } from '../wrap.js';

export const ToolCallList = wrap('tool-call-list', Element);
