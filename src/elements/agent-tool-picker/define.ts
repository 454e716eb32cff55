import { define } from '../../ui/element/define.js';
import { AgentToolPicker } from './agent-tool-picker.js';

define('agent-tool-picker', AgentToolPicker);

export { AgentToolPicker };

declare global {
  interface HTMLElementTagNameMap {
    'agent-tool-picker': AgentToolPicker;
  }
}
