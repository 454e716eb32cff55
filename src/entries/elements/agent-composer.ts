// The entry `agent-ui-elements/elements/agent-composer`.

export { AgentComposer } from '../../elements/agent-composer/define.js';
