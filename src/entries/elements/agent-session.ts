// The entry `agent-ui-elements/elements/agent-session`.
import '../strings.js';
import '../session.js';

export { AgentSession } from '../../elements/agent-session/define.js';
