import { define } from '../../ui/element/define.js';
import { AgentChat } from './agent-chat.js';

define('agent-chat', AgentChat);

export { AgentChat };

declare global {
  interface HTMLElementTagNameMap {
    'agent-chat': AgentChat;
  }
}
