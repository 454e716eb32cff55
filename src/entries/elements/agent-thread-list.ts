// The entry `agent-ui-elements/elements/agent-thread-list`.
import '../eager/strings.js';

export { AgentThreadList } from '../../elements/agent-thread-list/define.js';
