// The entry `agent-ui-elements/elements/agent-inspector`.

export { AgentInspector } from '../../elements/agent-inspector/define.js';
