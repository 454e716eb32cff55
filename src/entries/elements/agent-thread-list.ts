// The entry `agent-ui-elements/elements/agent-thread-list`.

export { AgentThreadList } from '../../elements/agent-thread-list/define.js';
