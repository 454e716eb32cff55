import '../tool-call-card/define.js';
import { define } from '../../ui/element/define.js';
import { ToolCallList } from './tool-call-list.js';

define('tool-call-list', ToolCallList);

export { ToolCallList };

declare global {
  interface HTMLElementTagNameMap {
    'tool-call-list': ToolCallList;
  }
}
