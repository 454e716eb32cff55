import { define } from '../../ui/element/define.js';
import { AgentStream } from './agent-stream.js';

define('agent-stream', AgentStream);

export { AgentStream };

declare global {
  interface HTMLElementTagNameMap {
    'agent-stream': AgentStream;
  }
}
