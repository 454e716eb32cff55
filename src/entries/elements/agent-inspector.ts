// The entry `agent-ui-elements/elements/agent-inspector`.
import './agent-stream.js';

export { AgentInspector } from '../../elements/agent-inspector/define.js';
