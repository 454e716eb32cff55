// The entry `agent-ui-elements/elements/agent-inspector`.
import '../eager/strings.js';
import './agent-stream.js';
import './artifact-viewer.js';

export { AgentInspector } from '../../elements/agent-inspector/define.js';
