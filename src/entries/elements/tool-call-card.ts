// The entry `agent-ui-elements/elements/tool-call-card`.

export { ToolCallCard } from '../../elements/tool-call-card/define.js';
