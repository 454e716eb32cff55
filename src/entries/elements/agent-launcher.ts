// The entry `agent-ui-elements/elements/agent-launcher`.
import '../strings.js';
import './agent-chat.js';
import '../launcher.js';

export { AgentLauncher } from '../../elements/agent-launcher/define.js';
