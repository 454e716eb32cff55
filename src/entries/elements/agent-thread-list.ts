// The entry `agent-ui-elements/elements/agent-thread-list`.
import '../strings.js';

export { AgentThreadList } from '../../elements/agent-thread-list/define.js';
