import '../agent-stream/define.js';
import '../artifact-viewer/define.js';
import { define } from '../../ui/element/define.js';
import { AgentInspector } from './agent-inspector.js';

define('agent-inspector', AgentInspector);

export { AgentInspector };

declare global {
  interface HTMLElementTagNameMap {
    'agent-inspector': AgentInspector;
  }
}
