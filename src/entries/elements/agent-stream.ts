// The entry `agent-ui-elements/elements/agent-stream`.
import './task-panel.js';
import './tool-call-card.js';

export { AgentStream } from '../../elements/agent-stream/define.js';
