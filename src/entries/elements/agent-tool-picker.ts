// The entry `agent-ui-elements/elements/agent-tool-picker`.

export { AgentToolPicker } from '../../elements/agent-tool-picker/define.js';
