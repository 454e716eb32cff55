import '../agent-composer/define.js';
import '../agent-sources/define.js';
import '../agent-stream/define.js';
import '../agent-thread-list/define.js';
import '../agent-tool-picker/define.js';
import '../artifact-viewer/define.js';
import { define } from '../shared/define.js';
import { AgentChat } from './agent-chat.js';

define('agent-chat', AgentChat);

export { AgentChat };

declare global {
  interface HTMLElementTagNameMap {
    'agent-chat': AgentChat;
  }
}
