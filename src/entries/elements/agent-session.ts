// The entry `agent-ui-elements/elements/agent-session`.
import '../eager/strings.js';
import '../eager/session.js';

export { AgentSession } from '../../elements/agent-session/define.js';
