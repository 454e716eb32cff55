import { define } from '../../ui/element/define.js';
import { AgentComposer } from './agent-composer.js';

define('agent-composer', AgentComposer);

export { AgentComposer };

declare global {
  interface HTMLElementTagNameMap {
    'agent-composer': AgentComposer;
  }
}
