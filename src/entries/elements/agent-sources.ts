// The entry `agent-ui-elements/elements/agent-sources`.

export { AgentSources } from '../../elements/agent-sources/define.js';
