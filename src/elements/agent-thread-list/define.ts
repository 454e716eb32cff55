import { define } from '../../ui/element/define.js';
import { AgentThreadList } from './agent-thread-list.js';

define('agent-thread-list', AgentThreadList);

export { AgentThreadList };

declare global {
  interface HTMLElementTagNameMap {
    'agent-thread-list': AgentThreadList;
  }
}
