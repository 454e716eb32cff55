import { define } from '../../ui/element/define.js';
import { AgentLauncher } from './agent-launcher.js';

define('agent-launcher', AgentLauncher);

export { AgentLauncher };

declare global {
  interface HTMLElementTagNameMap {
    'agent-launcher': AgentLauncher;
  }
}
