import { define } from '../../ui/element/define.js';
import { AgentSession } from './agent-session.js';

define('agent-session', AgentSession);

export { AgentSession };

declare global {
  interface HTMLElementTagNameMap {
    'agent-session': AgentSession;
  }
}
